import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { Refusal } from '#shared/errors.ts';
import { RESTORE_REMEDY, storageRefusal } from './faults.ts';
import {
  CALL_LOG_FILE,
  CATALOGUE_FILE,
  hasContent,
  KEPT_FOLDER,
  moveDurably,
  removeDatabase,
  touchPrivately,
} from './files.ts';
import { formatVersion, migrate, type Migration, refuseNewer } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { keepSafetyCopy } from './safety-copy.ts';
import { Store } from './store.ts';

/** Only an installation that has been used leaves these. */
const SIGNS_OF_USE = [`${CATALOGUE_FILE}-wal`, CALL_LOG_FILE, 'window-session', KEPT_FOLDER];

interface StoreOptions {
  /** Null keeps the database in memory. */
  path: string | null;
  migrations: readonly Migration[];
  /** `FULL` survives a power cut. `NORMAL` survives a crash, and does not wait for the disk. */
  synchronous: 'FULL' | 'NORMAL';
  readOnly?: boolean;
  /** Not for the call log, whose copy would outlast its retention. */
  isCopiedBeforeMigrating?: boolean;
  /** Tables that every format has, by which another program's database is told from ours. */
  landmarks?: readonly string[];
}

function refuseForeign(database: Database.Database, landmarks: readonly string[]): void {
  const listing = database.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`);
  const tables = listing.pluck().all();
  const isFitting = formatVersion(database) > 0 || tables.length === 0;
  if (isFitting && landmarks.every((table) => tables.includes(table))) return;
  throw new Refusal(
    'conflict',
    `${database.name} is not a database of Brain Catalogue, and was left as it is. ` +
      `Set BRAINCAT_HOME to another folder, or move the file away. ${RESTORE_REMEDY}`,
  );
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

export function openStore(options: StoreOptions): Store {
  const { path, migrations, synchronous, readOnly, landmarks = [] } = options;
  const isReading = path !== null && readOnly;
  if (path && !readOnly) touchPrivately(path);
  const database = isReading ? openToRead(path) : new Database(path ?? ':memory:');
  try {
    refuseForeign(database, landmarks);
    refuseNewer(database, migrations);
    if (isReading) {
      database.pragma('query_only = ON');
      refuseOlder(database, migrations);
    } else {
      const version = formatVersion(database);
      const isOlder = version > 0 && version < migrations.length;
      if (isOlder && options.isCopiedBeforeMigrating) keepSafetyCopy(database);
      database.pragma('journal_mode = WAL');
      database.pragma(`synchronous = ${synchronous}`);
      database.pragma('foreign_keys = ON');
      migrate(database, migrations);
    }
    return new Store(database);
  } catch (error) {
    database.close();
    throw storageRefusal(error, database.name) ?? error;
  }
}

const CATALOGUE = {
  migrations: MIGRATIONS,
  synchronous: 'FULL',
  isCopiedBeforeMigrating: true,
} as const;

/** A catalogue appears whole or not at all, so an empty one is always a loss. */
function createCatalogue(path: string): void {
  const draft = `${path}.new`;
  try {
    removeDatabase(draft);
    const { database } = openStore({ ...CATALOGUE, path: draft });
    try {
      // Closing would do this too, but says nothing if it fails.
      database.pragma('wal_checkpoint(TRUNCATE)');
    } finally {
      database.close();
    }
    moveDurably(draft, path);
  } catch (error) {
    removeDatabase(draft);
    throw storageRefusal(error) ?? error;
  }
}

export function showsUse(home: string): boolean {
  return SIGNS_OF_USE.some((name) => existsSync(join(home, name)));
}

function refuseLoss(home: string, path: string): void {
  const isEmptied = existsSync(path);
  if (!isEmptied && !showsUse(home)) return;
  throw new Refusal(
    'conflict',
    `${path} is ${isEmptied ? 'empty' : 'missing'}, but this folder has been in use. ` +
      `${RESTORE_REMEDY} To start afresh, move the whole folder away.`,
  );
}

export function openCatalogue(home: string | null, readOnly = false): Store {
  if (home === null) return openStore({ ...CATALOGUE, path: null });
  const path = join(home, CATALOGUE_FILE);
  if (!hasContent(path)) {
    refuseLoss(home, path);
    if (!readOnly) createCatalogue(path);
  }
  return openStore({ ...CATALOGUE, path, readOnly, landmarks: ['brains', 'audit'] });
}
