import { closeSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { Refusal } from '#shared/errors.ts';
import { storageRefusal } from './faults.ts';
import { formatVersion, migrate, type Migration, refuseNewer } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { Store } from './store.ts';

export const CATALOGUE_FILE = 'catalogue.db';

interface StoreOptions {
  /** Null keeps the database in memory. */
  path: string | null;
  migrations: readonly Migration[];
  /** `FULL` survives a power cut. `NORMAL` survives a crash, and does not wait for the disk. */
  synchronous: 'FULL' | 'NORMAL';
  readOnly?: boolean;
}

function refuseOlder(database: Database.Database, migrations: readonly Migration[]): void {
  if (formatVersion(database) === migrations.length) return;
  throw new Refusal('conflict', `${database.name} has an older format. Open the app to update it.`);
}

/**
 * A read-only handle creates the journal files and cannot remove them. So it is used only where
 * they exist already, and where a writable one would fold them into the database as it closes.
 */
function openToRead(path: string): Database.Database {
  return new Database(path, { fileMustExist: true, readonly: existsSync(`${path}-wal`) });
}

export function openStore({ path, migrations, synchronous, readOnly }: StoreOptions): Store {
  const isReading = path !== null && readOnly;
  // SQLite gives its journal files the mode of the database.
  if (path && !readOnly) closeSync(openSync(path, 'a', 0o600));
  const database = isReading ? openToRead(path) : new Database(path ?? ':memory:');
  try {
    refuseNewer(database, migrations);
    if (isReading) {
      database.pragma('query_only = ON');
      refuseOlder(database, migrations);
    } else {
      database.pragma('journal_mode = WAL');
      database.pragma(`synchronous = ${synchronous}`);
      database.pragma('foreign_keys = ON');
      migrate(database, migrations);
    }
    return new Store(database);
  } catch (error) {
    database.close();
    throw storageRefusal(error) ?? error;
  }
}

export function openCatalogue(home: string | null, readOnly = false): Store {
  const path = home === null ? null : join(home, CATALOGUE_FILE);
  return openStore({ path, migrations: MIGRATIONS, synchronous: 'FULL', readOnly });
}
