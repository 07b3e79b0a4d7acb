import { closeSync, openSync } from 'node:fs';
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

export function openStore({ path, migrations, synchronous, readOnly }: StoreOptions): Store {
  // SQLite gives its journal files the mode of the database.
  if (path && !readOnly) closeSync(openSync(path, 'a', 0o600));
  const database = new Database(path ?? ':memory:', { readonly: path !== null && !!readOnly });
  try {
    refuseNewer(database, migrations);
    if (database.readonly) {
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
