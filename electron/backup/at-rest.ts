import { createReadStream, createWriteStream, realpathSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { findOwner } from '#electron/access/account-rows.ts';
import { acquireLock } from '#electron/folder/acquire.ts';
import { createFolder, makePrivate } from '#electron/folder/private.ts';
import { storageRefusal } from '#electron/store/faults.ts';
import { hasContent } from '#electron/store/files.ts';
import { openCatalogue } from '#electron/store/open.ts';
import type { Store } from '#electron/store/store.ts';
import type { Restored } from '#shared/contract/backup.ts';
import { checkBackup } from './check.ts';
import { type Consent, decideRestore, requireConsent } from './restore.ts';
import { finishRestore } from './swap.ts';
import { clearTransfers, Transfers } from './transfers.ts';

function copyPrivately(from: string, to: string): Promise<void> {
  return pipeline(createReadStream(from), createWriteStream(to, { mode: 0o600 }));
}

/** Any command leaves an empty catalogue in a new folder, which is no installation to ask about. */
function wasNeverSetUp(home: string): boolean {
  let store: Store | undefined;
  try {
    store = openCatalogue(home, true);
    return !findOwner(store);
  } catch {
    return false;
  } finally {
    store?.close();
  }
}

/** Restores without a service, which cannot open a folder whose catalogue is damaged or lost. */
export async function restoreAtRest(
  home: string,
  file: string,
  consent: Consent,
): Promise<Restored> {
  createFolder(home);
  makePrivate(realpathSync(home));
  const lock = await acquireLock(home, 'command');
  try {
    finishRestore(home);
    const { path } = new Transfers(home).start('upload');
    await copyPrivately(file, path);
    // A catalogue that was kept after a crash has its last changes there.
    if (hasContent(`${file}-wal`)) await copyPrivately(`${file}-wal`, `${path}-wal`);
    const backup = await checkBackup(path);
    requireConsent(home, backup, { ...consent, confirm: consent.confirm || wasNeverSetUp(home) });
    const caller = { via: 'cli', account: { name: backup.owner } } as const;
    const restored = await decideRestore({ home, path, backup, caller, now: Date.now() });
    finishRestore(home);
    return restored;
  } catch (error) {
    throw storageRefusal(error) ?? error;
  } finally {
    clearTransfers(home);
    lock.release();
  }
}
