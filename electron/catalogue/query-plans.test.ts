import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { anInstallation } from '#fixtures/installation.ts';

test('discovery and the poll read no table from end to end', async () => {
  const first = await anInstallation();
  await first.connect('notes');
  await first.owner('environment.add', { name: 'live' });
  await first.usableProfile('all', ['notes']);
  const { token, call } = await first.addDevice();
  const place = { brain: 'main', environment: 'live' };
  const { id: operation } = await call('operation.open', { ...place, kind: 'context' });

  // A new service has prepared nothing yet, so every statement of the path passes the spy.
  const app = await first.restart();
  const prepare = vi.spyOn(Database.prototype, 'prepare');
  await app.withToken(token)('tools.discover', { ...place, operation, profile: 'all' });
  await app.withToken(token)('tools.discover', { ...place, operation, profile: 'personal' });
  await app.owner('changes.poll', {});
  const statements = prepare.mock.calls.map(([sql]) => sql);
  prepare.mockRestore();

  const database = app.database();
  const tables = database.prepare('SELECT name FROM sqlite_schema').pluck().all();
  const steps = statements.flatMap((sql) => {
    const explained = `EXPLAIN QUERY PLAN ${sql.replace(/\?|@\w+/g, "'value'")}`;
    return database
      .prepare<[], { detail: string }>(explained)
      .all()
      .map(({ detail }) => detail);
  });
  const isScan = (step: string) => {
    const [verb, table] = step.split(' ');
    const isStored = [...tables, 'c', 'd'].includes(table);
    // That partial index holds one row.
    if (!isStored || step.includes('one_installation_owner')) return false;
    return verb === 'SCAN' || step.includes('AUTOMATIC') || !step.includes('(');
  };
  expect(steps.join('\n')).toMatch(/SEARCH offered_tools .*position>/);
  expect(steps.filter(isScan)).toEqual([]);
});
