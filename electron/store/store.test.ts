import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Store } from './store.ts';

function aStore() {
  return new Store(new Database(':memory:').exec('CREATE TABLE notes (text TEXT)'));
}

test('parameters keep their values, and literals that look like them are left alone', () => {
  const store = aStore();
  const row = store.get(`SELECT @text AS text, 'it''s @text?' AS literal`, { text: '007' });
  expect(row).toEqual({ text: '007', literal: "it's @text?" });
  expect(store.column('SELECT ? LIMIT ?', Buffer.from('a'), 1)).toEqual([Buffer.from('a')]);
});

test('what is remembered never outlives a change, nor comes from one that failed', () => {
  const store = aStore();
  const count = () => store.remember('count', () => store.count('SELECT count(*) FROM notes'));
  const add = () => store.run(`INSERT INTO notes VALUES ('a')`);
  expect(count()).toBe(0);
  store.transaction(add);
  expect(() =>
    store.transaction(() => {
      add();
      throw new Error(`saw ${count()}`);
    }),
  ).toThrow('saw 2');
  expect(count()).toBe(1);
});
