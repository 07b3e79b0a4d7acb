import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CALL_LOG_FILE } from '#electron/store/files.ts';
import { openStore } from '#electron/store/open.ts';
import { Store } from '#electron/store/store.ts';
import { anInstalledCli } from '#fixtures/cli.ts';
import { connectTo, filesHolding, SERVER } from '#fixtures/connect.ts';
import { anInstallation, type Installation, refused } from '#fixtures/installation.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import { fullCallPage } from '#shared/activity.ts';
import type { CallSelection } from '#shared/contract/activity.ts';
import { CALL_LOG_MIGRATIONS } from './log-format.ts';
import { type CallRecord, toQueued, writeCalls } from './log-writes.ts';
import { DAY_MS, HOUR_MS } from './settings.ts';

const PATIENT = { timeout: 20_000 };

/** Writes entries as the service would, and gives the database. */
function seed(app: Installation, calls: Partial<CallRecord>[]): Store {
  const catalogue = app.database();
  const ids = new Map(
    catalogue
      .prepare('SELECT name, id FROM accounts UNION ALL SELECT name, id FROM brains')
      .raw()
      .all() as [string, string][],
  );
  const path = join(app.home, CALL_LOG_FILE);
  const store = openStore({ path, migrations: CALL_LOG_MIGRATIONS, synchronous: 'NORMAL' });
  onTestFinished(() => store.close());
  const at = app.now;
  const whole = calls.map(({ actor = 'owner', ...call }) =>
    toQueued({
      at,
      brainId: ids.get('main')!,
      accountId: ids.get(actor)!,
      actor,
      device: null,
      connectionId: 'notes-id',
      connection: 'notes',
      personal: false,
      tool: 'search',
      decision: 'allowed',
      outcome: 'ok',
      code: null,
      durationMs: 10,
      ...call,
    }),
  );
  writeCalls(store, whole);
  return store;
}

async function calling() {
  const app = await anInstallation();
  await connectTo(app, await scriptedHttpServer({ tools: [aTool('echo')] }));
  await app.usableProfile('all', ['server']);
  const echo = (text: string) =>
    app.owner('tools.call', { profiles: ['all'], name: 'server__echo', arguments: { text } });
  return { app, echo };
}

test('a member sees their own calls, and an admin all but personal ones', async () => {
  const app = await anInstallation();
  const reader = await app.addMember('reader');
  seed(app, [
    { tool: 'owners' },
    { tool: 'readers', actor: 'reader' },
    { tool: 'private', actor: 'reader', personal: true },
    { tool: 'elsewhere', brainId: 'another' },
  ]);
  const seen = async (client = app.owner, filter = {}) => ({
    tools: (await client('activity.log', filter)).entries.map(({ tool }) => tool),
    charted: (await client('activity.chart', filter)).total.calls,
  });
  expect(await seen()).toEqual({ tools: ['readers', 'owners'], charted: 2 });
  expect(await seen(app.owner, { person: 'Reader' })).toEqual({ tools: ['readers'], charted: 1 });
  expect(await seen(reader)).toEqual({ tools: ['private', 'readers'], charted: 2 });
  await refused('forbidden', seen(reader, { person: 'owner' }));
  await refused('not_found', reader('activity.entry', { id: 1 }));
  for (const id of [3, 4]) await refused('not_found', app.owner('activity.entry', { id }));
  expect(await reader('activity.entry', { id: 3 })).toMatchObject({ tool: 'private' });
});

test('filters and pages find each entry once, however far back it is', async () => {
  const app = await anInstallation();
  const at = app.now - HOUR_MS;
  const rare = { device: 'Laptop', connection: 'Mail', tool: 'send_mail', at } as const;
  const common = Array.from({ length: 10_005 }, () => ({}));
  seed(app, [...common, { ...rare, decision: 'denied', outcome: 'not_sent' }]);
  const ids = async (filter: CallSelection, limit = 5) =>
    (await fullCallPage(app.owner, filter, limit)).entries.map(({ id }) => id);

  expect(await app.owner('activity.log', { tool: 'mail' })).toMatchObject({ entries: [], next: 6 });
  const filters: CallSelection[] = [
    { tool: 'MAIL' },
    { device: 'lap' },
    { connection: 'mail' },
    { decision: 'denied' },
    { outcome: 'not_sent' },
    { until: new Date(at + 1).toISOString() },
  ];
  for (const filter of filters) expect(await ids(filter)).toEqual([10_006]);
  expect(await ids({ tool: '%' })).toEqual([]);
  expect(await ids({ tool: 'mail', since: new Date(at + 1).toISOString() })).toEqual([]);
  const first = await app.owner('activity.log', { limit: 2 });
  expect(first).toMatchObject({ entries: [{ id: 10_005 }, { id: 10_004 }], next: 10_004 });
  expect(await ids({ before: 3 })).toEqual([2, 1, 10_006]);
});

test('the chart sums calls, failures and the latency of answered calls', async () => {
  const app = await anInstallation();
  seed(app, [
    { durationMs: 10 },
    { durationMs: 30, outcome: 'error' },
    { durationMs: 9000, decision: 'approved' },
    { decision: 'refused', outcome: 'not_sent' },
    { at: app.now - 3 * DAY_MS, durationMs: 80 },
  ]);
  const today = { calls: 4, failures: 2, meanMs: 20, longestMs: 30 };
  for (const period of ['hour', 'day'] as const) {
    expect((await app.owner('activity.chart', { period })).total).toEqual(today);
  }
  for (const period of ['week', 'month'] as const) {
    const { points, total } = await app.owner('activity.chart', { period });
    expect(total).toEqual({ calls: 5, failures: 2, meanMs: 40, longestMs: 80 });
    expect(points.map(({ calls }) => calls).filter(Boolean)).toEqual([1, 4]);
  }
});

test('a page and a chart search an index, and sort no entries', async () => {
  const app = await anInstallation();
  const reader = await app.addMember('reader');
  seed(app, [{}]);
  const all = vi.spyOn(Store.prototype, 'all');
  onTestFinished(() => all.mockRestore());
  for (const client of [app.owner, reader]) {
    await client('activity.log', {});
    await client('activity.chart', {});
  }
  const database = new Database(join(app.home, CALL_LOG_FILE), { readonly: true });
  const plans = all.mock.calls
    .filter(([sql]) => /FROM (calls|totals)/.test(sql))
    .map(([sql, bindings]) => database.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(bindings));
  database.close();
  expect(plans).toHaveLength(4);
  expect(JSON.stringify(plans)).not.toMatch(/SCAN (calls|totals)|TEMP B-TREE/);
  expect(JSON.stringify(plans[2])).toContain('calls_of_account');
});

test('what is past the retention is hidden at once, and then deleted', async () => {
  const app = await anInstallation();
  const old = { at: app.now - 10 * DAY_MS, arguments: { text: 'old' } };
  const recent = Array.from({ length: 1200 }, () => ({}));
  const store = seed(app, [...recent, ...Array.from({ length: 700 }, () => old)]);
  const count = (table: string) => store.count(`SELECT count(*) FROM ${table}`);

  await app.owner('activity.configure', { retentionDays: 7 });
  await refused('not_found', app.owner('activity.entry', { id: 1900 }));
  await expect
    .poll(() => ['calls', 'payloads', 'totals'].map(count), PATIENT)
    .toEqual([1200, 0, 3]);
  await app.owner('activity.configure', { retentionEntries: 1000 });
  await expect.poll(() => count('calls'), PATIENT).toBe(1000);
  expect(await app.owner('activity.settings', {})).toEqual({
    idleMinutes: 10,
    retentionDays: 7,
    retentionEntries: 1000,
  });
});

test('payloads are kept only where a connection opts in, and a restart loses no call', async () => {
  const { app, echo } = await calling();
  await app.owner('activity.log', {});
  expect(existsSync(join(app.home, CALL_LOG_FILE))).toBe(false);
  await echo('not to be kept');
  await app.owner('connection.setPolicy', { ...SERVER, logPayloads: true });
  await echo('kept');
  await echo('x'.repeat(100_000));

  const { owner } = await app.restart();
  expect(filesHolding(app.home, 'not to be kept')).toEqual([]);
  expect(await owner('activity.entry', { id: 1 })).toMatchObject({ tool: 'echo', result: null });
  const kept = await owner('activity.entry', { id: 2 });
  expect(kept).toMatchObject({ arguments: '{"text":"kept"}', isCut: false });
  const cut = await owner('activity.entry', { id: 3 });
  expect([cut.isCut, cut.result?.length]).toEqual([true, 65_536]);
});

test('a call that was under way when the service was killed is logged as unknown, once', async () => {
  const tools = [aTool('echo'), aTool('hang')];
  const server = await scriptedHttpServer({ tools });
  const cli = await anInstalledCli(async (app) => {
    await connectTo(app, server, { tools });
    await app.usableProfile('all', ['server']);
  });
  const service = await cli.serve();
  await cli.json(['call', 'server__echo', '--profile', 'all']);
  cli.start(['call', 'server__hang', '--profile', 'all']);
  await expect.poll(server.calls, PATIENT).toHaveLength(2);
  // Reading the log writes the batch that is due.
  expect((await cli.json(['activity', 'log'])).entries).toHaveLength(1);
  await service.stop('SIGKILL');
  for (const _time of ['first', 'second']) {
    expect((await cli.json(['activity', 'log'])).entries).toMatchObject([
      { tool: 'hang', outcome: 'unknown' },
      { tool: 'echo', outcome: 'ok' },
    ]);
  }
});

test('a log that cannot be written fails no call, and says how many it lacks', async () => {
  const { app, echo } = await calling();
  const store = seed(app, []);
  store.database.exec(
    `CREATE TRIGGER full BEFORE INSERT ON calls BEGIN SELECT raise(FAIL, 'full'); END`,
  );
  expect(await echo('lost')).toHaveProperty('result');
  expect(await app.owner('activity.log', {})).toMatchObject({ entries: [], lost: 1 });
  store.database.exec('DROP TRIGGER full');
  await echo('written');
  expect((await app.owner('activity.log', {})).entries).toHaveLength(1);
});

test('a damaged log fails no call', async () => {
  const { app, echo } = await calling();
  writeFileSync(join(app.home, CALL_LOG_FILE), 'Not a database. '.repeat(100));
  expect(await echo('lost')).toHaveProperty('result');
  expect((await refused('internal', app.owner('activity.log', {}))).message).toMatch(
    /calls.db is damaged.*move the file away/,
  );
});
