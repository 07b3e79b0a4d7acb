import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { damageIn } from './damage.ts';

function aDatabase(rows = '') {
  const database = new Database(join(scratchFolder(), 'notes.db'));
  database.exec(`PRAGMA foreign_keys = OFF;
    CREATE TABLE notes (id INTEGER PRIMARY KEY, parent REFERENCES notes);
    ${rows}`);
  return database;
}

test('this thread goes on while a file is examined', async () => {
  const database = aDatabase();
  onTestFinished(() => void database.close());
  // The check has to wait for a lock, which only a later turn of this thread lifts.
  database.exec('BEGIN EXCLUSIVE');
  setImmediate(() => database.exec('COMMIT'));
  expect(await damageIn(database.name)).toBeNull();
});

test('finds a row that refers to nothing, and a page that is overwritten', async () => {
  const { name } = aDatabase('INSERT INTO notes VALUES (1, 2)').close();
  expect(await damageIn(name)).toBe('a row of notes refers to one that is gone');
  writeFileSync(name, readFileSync(name).fill(0xff, 4096));
  expect(await damageIn(name)).toMatch(/page 2/i);
});

test('a file that cannot be opened is not called damaged', async () => {
  await expect(damageIn(join(scratchFolder(), 'absent.db'))).rejects.toMatchObject({
    code: 'SQLITE_CANTOPEN',
  });
});
