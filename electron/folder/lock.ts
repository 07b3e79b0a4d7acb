import { join } from 'node:path';
import Database from 'better-sqlite3';

export interface Lock {
  release(): void;
}

/**
 * Takes the folder's lock, or returns null while another holds it. SQLite gives us the OS's own
 * file lock on every platform, which ends with its process however that ends.
 *
 * Nothing else in this process may open the file: on POSIX, closing it would drop the lock.
 */
export function tryLock(home: string): Lock | null {
  const database = new Database(join(home, 'owner.lock'), { timeout: 0 });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return { release: () => void database.close() };
  } catch (error) {
    database.close();
    if (error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY')) return null;
    throw error;
  }
}
