import { isReadOnly } from '#electron/store/read-only.ts';
import type { Store } from '#electron/store/store.ts';

/** Returns whether the log is empty now. It does not wait for a reader, such as a backup. */
function emptyWriteAheadLog({ database }: Store): boolean {
  const patience = Number(database.pragma('busy_timeout', { simple: true }));
  database.pragma('busy_timeout = 0');
  try {
    return database.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
  } catch {
    // The change itself is committed, and must not be reported as failed.
    return false;
  } finally {
    database.pragma(`busy_timeout = ${patience}`);
  }
}

/**
 * Keeps deleted secrets and wrapped keys from lingering in free pages or in the write-ahead log.
 * Triggers notice the deletions, since a cascade or another layer's SQL may be their cause.
 */
export function eraseOnDelete(store: Store): void {
  const { database } = store;
  if (isReadOnly(store)) return;
  let lingering = false;

  database.pragma('secure_delete = ON');
  database.function('note_erasure', () => {
    lingering = true;
  });
  database.exec(`
    CREATE TEMP TRIGGER secret_erased AFTER DELETE ON secrets BEGIN SELECT note_erasure(); END;
    CREATE TEMP TRIGGER slot_erased AFTER DELETE ON vault_slots BEGIN SELECT note_erasure(); END;
  `);
  store.onChange(() => {
    if (lingering) lingering = !emptyWriteAheadLog(store);
  });
}
