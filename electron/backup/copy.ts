import Database from 'better-sqlite3';
import { findOwner } from '#electron/access/account-rows.ts';
import { appendedCount } from '#electron/store/audit-chain.ts';
import { Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import { findSlot } from '#electron/vault/key-rows.ts';
import { countSecrets } from '#electron/vault/secrets.ts';
import type { BackupContents } from '#shared/contract/backup.ts';

/** Works on a copy of a catalogue, and leaves it as one file with no journal. */
export async function withCopy<Result>(
  path: string,
  work: (copy: Store) => Result | Promise<Result>,
): Promise<Result> {
  const database = new Database(path, { fileMustExist: true });
  try {
    database.pragma('trusted_schema = OFF');
    database.pragma('journal_mode = DELETE');
    database.pragma('secure_delete = ON');
    return await work(new Store(database));
  } finally {
    database.close();
  }
}

/** A restore must not revive a way in that was ended since. */
export function dropSessions(copy: Store): void {
  copy.database.exec('DELETE FROM sessions; DELETE FROM pairings; DELETE FROM invitations');
}

export function contentsOf(copy: Store): BackupContents {
  return {
    owner: findOwner(copy)?.name ?? '',
    accounts: copy.count('SELECT count(*) FROM accounts'),
    brains: copy.count('SELECT count(*) FROM brains'),
    connections: copy.count('SELECT count(*) FROM connections'),
    secrets: countSecrets(copy),
    auditEntries: appendedCount(copy),
    asOf: instant(copy.count('SELECT at FROM audit ORDER BY sequence DESC LIMIT 1')),
    hasPassphrase: !!findSlot(copy, 'passphrase'),
  };
}
