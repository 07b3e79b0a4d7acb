import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { KEPT_FOLDER, moveDurably, removeDatabase, touchPrivately } from './files.ts';
import { formatVersion } from './migrate.ts';

/** Copies a database before it is migrated. The name has no time, so retries do not pile up. */
export function keepSafetyCopy(database: Database): void {
  const folder = join(dirname(database.name), KEPT_FOLDER);
  const day = new Date().toISOString().slice(0, 10);
  const name = `${basename(database.name, '.db')}-format-${formatVersion(database)}-${day}.db`;
  const draft = join(folder, `${name}.tmp`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    removeDatabase(draft);
    touchPrivately(draft);
    database.prepare('VACUUM INTO ?').run(draft);
    moveDurably(draft, join(folder, name));
  } finally {
    removeDatabase(draft);
  }
}
