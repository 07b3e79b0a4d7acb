import { audit } from '#electron/audit/record.ts';
import { verifyChain } from '#electron/audit/verify.ts';
import type { TaskContext } from '#electron/dispatch/context.ts';
import { damageIn } from '#electron/store/damage.ts';
import { damageRemedy } from '#electron/store/faults.ts';
import { CATALOGUE_FILE } from '#electron/store/files.ts';
import type { Store } from '#electron/store/store.ts';
import { findSlot } from '#electron/vault/key-rows.ts';
import { countSecrets } from '#electron/vault/secrets.ts';
import type { Vault } from '#electron/vault/vault.ts';
import type { BackupStatus, MadeBackup } from '#shared/contract/backup.ts';
import { Refusal } from '#shared/errors.ts';
import { appendChecksum } from './checksum.ts';
import { contentsOf, dropSessions, withCopy } from './copy.ts';
import { packRecipes } from './recipes.ts';

interface Request {
  home: string;
  vault: Vault;
  path: string;
  passphrase: string | undefined;
}

export function backupStatus(store: Store): BackupStatus {
  const secrets = countSecrets(store);
  return { secrets, needsPassphrase: secrets > 0 && !findSlot(store, 'passphrase') };
}

/** Pages are copied unread, and a backup that cannot be restored may replace one that can. */
async function requireRestorable(path: string): Promise<void> {
  if ((await damageIn(path, 'integrity_check')) === null) return;
  const message = `The catalogue is damaged, so no backup was made. ${damageRemedy(CATALOGUE_FILE)}`;
  throw new Refusal('conflict', message);
}

export async function createBackup(
  context: TaskContext,
  { home, vault, path, passphrase }: Request,
): Promise<MadeBackup> {
  // SQLite copies a few pages a turn, and carries over what is written meanwhile.
  await context.store.database.backup(path);
  const contents = await withCopy(path, async (copy) => {
    const { secrets, needsPassphrase } = backupStatus(copy);
    if (needsPassphrase && passphrase === undefined) {
      throw new Refusal(
        'invalid',
        'The vault has no passphrase for its secrets to travel under. Choose one for this backup.',
      );
    }
    if (secrets > 0 && passphrase !== undefined) await vault.addPassphraseTo(copy, passphrase);
    copy.transaction(() => {
      dropSessions(copy);
      packRecipes(copy, home);
    });
    return contentsOf(copy);
  });
  await requireRestorable(path);
  const { fault } = await withCopy(path, verifyChain);
  const bytes = await appendChecksum(path);
  const detail = { secrets: contents.secrets, ownPassphrase: passphrase !== undefined };
  context.commit((fresh) => audit(fresh, 'backup.create', { target: 'backup', detail }));
  return { ...contents, auditFault: fault?.message ?? null, bytes };
}
