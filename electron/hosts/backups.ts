import { hash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createFolder, makePrivate } from '#electron/folder/private.ts';
import type { HostBackup } from '#shared/contract/hosts.ts';
import { countPlaintextKeys } from './describe.ts';
import { readHostFile } from './files.ts';
import type { LinkRow } from './link-rows.ts';

/** In the data folder, since beside the file it could be committed or synced with its keys. */
function folderFor(home: string, file: string): string {
  return join(home, 'host-backups', hash('sha256', file).slice(0, 12));
}

export function saveBackup(home: string, file: string, bytes: Buffer): string {
  const folder = folderFor(home, file);
  createFolder(folder);
  makePrivate(folder);
  const backup = join(folder, `${randomUUID().slice(0, 8)}-${basename(file)}`);
  writeFileSync(backup, bytes, { mode: 0o600, flag: 'wx', flush: true });
  return backup;
}

/** Whether the file, now at `stamp`, can be put back as it was before its link. */
export function canRestore({ backup, writtenStamp }: LinkRow, stamp: string): boolean {
  return writtenStamp === stamp && (backup === null || existsSync(backup));
}

function keysIn(backup: string): number {
  try {
    return countPlaintextKeys(readHostFile(backup).entries);
  } catch {
    // Someone has edited it. It can still be deleted.
    return 0;
  }
}

/** Newest first. Connecting again makes another, if the file has changed in between. */
export function backupsOf(home: string, file: string): string[] {
  const folder = folderFor(home, file);
  const backups = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return backups.sort((one, other) => statSync(other).mtimeMs - statSync(one).mtimeMs);
}

export function describeBackups(home: string, file: string): HostBackup | null {
  const folder = folderFor(home, file);
  const backups = backupsOf(home, file);
  const [first, second] = backups;
  if (!first) return null;
  return { file: second ? folder : first, plaintextKeys: Math.max(...backups.map(keysIn)) };
}

export function deleteBackups(home: string, file: string): void {
  rmSync(folderFor(home, file), { recursive: true, force: true });
}
