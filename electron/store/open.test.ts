import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { formatVersion, type Migration } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { CATALOGUE_FILE } from './files.ts';
import { openCatalogue, openStore } from './open.ts';

const aPath = () => join(scratchFolder(), CATALOGUE_FILE);

function open(path: string, migrations: readonly Migration[] = MIGRATIONS, readOnly = false) {
  const store = openStore({
    path,
    migrations,
    synchronous: 'NORMAL',
    readOnly,
    isCopiedBeforeMigrating: true,
  });
  onTestFinished(() => store.close());
  return store;
}

test.each(MIGRATIONS.map((_, index) => index + 1))(
  'format %i is brought up to date with its rows',
  (version) => {
    const path = aPath();
    const old = open(path, MIGRATIONS.slice(0, version));
    old.run(`INSERT INTO brains (id, name, name_key) VALUES ('id', 'Main', 'main')`);
    old.close();

    const store = open(path);
    expect(formatVersion(store.database)).toBe(MIGRATIONS.length);
    expect(store.column('SELECT name FROM brains')).toEqual(['Main']);
    expect(store.database.pragma('foreign_key_check')).toEqual([]);
  },
);

test('a migration that fails leaves the format before it', () => {
  const path = aPath();
  const broken = { name: 'broken', sql: 'CREATE TABLE half (a); SELECT * FROM missing' };
  expect(() => open(path, [...MIGRATIONS, broken])).toThrow('missing');
  expect(open(path).get(`SELECT 1 FROM sqlite_schema WHERE name = 'half'`)).toBeUndefined();
});

test('a newer database is refused untouched', () => {
  const path = aPath();
  open(path, [...MIGRATIONS, { name: 'future', sql: 'CREATE TABLE future (a)' }]).close();
  const before = readFileSync(path);
  expect(() => open(path)).toThrow('Update Brain Catalogue');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a damaged file is refused untouched', () => {
  const path = aPath();
  const junk = 'not a database\n'.repeat(100);
  writeFileSync(path, junk);
  expect(() => open(path)).toThrow('Restore a backup');
  expect(readFileSync(path, 'utf8')).toBe(junk);
});

test.each([0, 3])("another program's database of version %i is refused untouched", (version) => {
  const path = aPath();
  new Database(path).exec(`CREATE TABLE notes (a); PRAGMA user_version = ${version}`).close();
  const before = readFileSync(path);
  expect(() => openCatalogue(dirname(path))).toThrow('not a database of Brain Catalogue');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('an emptied or lost catalogue is no first run', () => {
  const path = aPath();
  const home = dirname(path);
  writeFileSync(path, '');
  writeFileSync(`${path}-wal`, 'the last changes');
  expect(() => openCatalogue(home)).toThrow('is empty');
  rmSync(path);
  expect(() => openCatalogue(home)).toThrow('is missing');
  expect(readdirSync(home)).toEqual([`${CATALOGUE_FILE}-wal`]);
});

test('a migration keeps one private copy, and does not run without it', () => {
  const path = aPath();
  const kept = join(dirname(path), 'backups');
  open(path, MIGRATIONS.slice(0, 1)).close();
  writeFileSync(kept, 'in the way');
  expect(() => open(path)).toThrow('EEXIST');
  rmSync(kept);
  open(path).close();
  open(path).close();
  const copies = readdirSync(kept).map((name) => join(kept, name));
  expect(copies).toHaveLength(1);
  expect(formatVersion(open(copies[0], MIGRATIONS.slice(0, 1), true).database)).toBe(1);
  if (process.platform !== 'win32') expect(statSync(copies[0]).mode & 0o777).toBe(0o600);
});

test('a reader never migrates', () => {
  const path = aPath();
  open(path, MIGRATIONS.slice(0, 1)).close();
  expect(() => open(path, MIGRATIONS, true)).toThrow('older format');
});

test.skipIf(process.platform === 'win32')('the database and its journal are private', () => {
  const path = aPath();
  open(path);
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
});

test('reading changes nothing, and leaves no journal behind', () => {
  const path = aPath();
  open(path).close();
  const before = readFileSync(path);
  const store = open(path, MIGRATIONS, true);
  expect(() => store.run('DELETE FROM brains')).toThrow(/readonly/);
  store.close();
  expect(readdirSync(dirname(path))).toEqual([CATALOGUE_FILE]);
  expect(readFileSync(path).equals(before)).toBe(true);
});
