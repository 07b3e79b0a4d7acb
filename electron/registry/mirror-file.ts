import { join } from 'node:path';
import { removeDatabase } from '#electron/store/files.ts';
import type { Migration } from '#electron/store/migrate.ts';
import { openStore } from '#electron/store/open.ts';
import type { Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';

export const MIRROR_FILE = 'registry.db';

const MIGRATIONS: Migration[] = [
  {
    name: 'the mirror',
    sql: `
      CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        summary TEXT NOT NULL
      ) STRICT;

      CREATE VIRTUAL TABLE words USING fts5 (
        publisher, name, rest,
        content = '', contentless_delete = 1, prefix = '1 2 3 4',
        tokenize = 'unicode61 remove_diacritics 2'
      );

      -- The first two columns again. To find a word in one column, FTS5 walks its every match in all.
      CREATE VIRTUAL TABLE names USING fts5(
        publisher, name,
        content = '', contentless_delete = 1, prefix = '1 2 3 4',
        tokenize = 'unicode61 remove_diacritics 2'
      );

      -- Entries that have changed or gone since Meilisearch last heard of them.
      CREATE TABLE unsent (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

      -- One row of JSON: how far the sync has come.
      CREATE TABLE progress (state TEXT NOT NULL) STRICT;
      INSERT INTO progress VALUES ('{}');
    `,
  },
];

export function removeMirrorFile(home: string | null): void {
  if (home !== null) removeDatabase(join(home, MIRROR_FILE));
}

export function openMirrorFile(home: string | null): Store {
  const path = home === null ? null : join(home, MIRROR_FILE);
  const open = (): Store => openStore({ path, migrations: MIGRATIONS, synchronous: 'NORMAL' });
  try {
    return open();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'capacity' || path === null) throw error;
    // It is only a copy, so one that cannot be read is made again.
    removeDatabase(path);
    return open();
  }
}
