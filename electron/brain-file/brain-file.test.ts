import { expect, test } from 'vitest';
import { isObject } from '#electron/manifests/json.ts';
import { aBrainFile } from '#fixtures/brain-file.ts';
import { anInstallation, type Installation, refused } from '#fixtures/installation.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import type { Client } from '#shared/client.ts';
import type { ApplyReport } from '#shared/contract/brain-file.ts';
import { LIMITS } from '#shared/limits.ts';

const SECRET = 'planted-value-4711';

function apply(client: Client, file: object, options = {}) {
  return client('brain.apply', { text: JSON.stringify({ format: 1, ...file }), ...options });
}

async function withAccounts() {
  const app = await anInstallation();
  for (const username of ['admin', 'reader']) await app.owner('account.add', { username });
  return app;
}

async function filled() {
  const app = await withAccounts();
  await apply(app.owner, aBrainFile());
  return app;
}

async function withSecret() {
  const app = await filled();
  await app.owner('connection.setSecrets', { connection: 'Notes', values: { token: SECRET } });
  return app;
}

/** Every row of every table, and the stamp by which screens learn of a change. */
async function everything(app: Installation) {
  const database = app.database();
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck();
  const rows = tables
    .all()
    .map((table) => database.prepare(`SELECT * FROM ${String(table)}`).all());
  return [rows, await app.owner('changes.poll', {})];
}

function headlines({ changes }: ApplyReport) {
  return changes.map(({ action, kind, name }) => `${action} ${kind} ${name}`);
}

test('a round trip into another installation gives the same file, with no secret or id', async () => {
  const { text } = await (await withSecret()).owner('brain.export', {});
  expect(text).not.toContain(SECRET);
  expect(text).not.toMatch(/[\da-f]{8}-[\da-f]{4}-/);
  expect(JSON.parse(text).connections).toMatchObject(aBrainFile().connections);

  const other = await withAccounts();
  const report = await other.owner('brain.apply', { text });
  expect(report.secretsNeeded).toEqual([{ connection: 'Notes', secrets: ['token'] }]);
  expect((await other.owner('brain.export', {})).text).toBe(text);
  const { tools } = await other.owner('connection.tools', { connection: 'Notes' });
  expect(tools.map(({ tool, state }) => `${tool.name} ${state}`)).toEqual([
    'echo offered',
    'erase filtered',
    'search offered',
  ]);
  expect((await other.owner('connection.get', { connection: 'Notes' })).health.state).toBe(
    'unknown',
  );
});

test('applying twice changes nothing, for the owner or an admin', async () => {
  const app = await withSecret();
  const before = await everything(app);
  const exported = JSON.parse((await app.owner('brain.export', {})).text);
  for (const file of [aBrainFile(), exported]) {
    for (const client of [app.owner, app.as('admin')]) {
      const report = await apply(client, file, { prune: true });
      expect(report).toMatchObject({ changes: [], kept: [], notes: [], secretsNeeded: [] });
    }
  }
  expect(await everything(app)).toEqual(before);
});

test('a dry run writes nothing, and reports what applying then does', async () => {
  const app = await withAccounts();
  const before = await everything(app);
  const rehearsed = await apply(app.owner, aBrainFile(), { dryRun: true });
  expect(await everything(app)).toEqual(before);
  expect(headlines(rehearsed)).toContain('add grant the group editors on Writing');
  expect(await apply(app.owner, aBrainFile(), { reviewed: rehearsed.digest })).toEqual(rehearsed);
  await refused('stale', apply(app.owner, aBrainFile(), { reviewed: rehearsed.digest }));
  const actions = app.database().prepare('SELECT action FROM audit').pluck().all();
  expect(actions).toEqual(
    expect.arrayContaining(['definition.register', 'connection.accept', 'grant.set']),
  );
});

test.each([true, false])('every refusal is told, and nothing written (dry: %s)', async (dryRun) => {
  const app = await withAccounts();
  const before = await everything(app);
  const file = {
    environments: ['staging'],
    connectors: [aManifest('notes'), aManifest('broken', { command: 'relative' })],
    connections: [
      { name: 'a', connector: 'notes', settings: { colour: 'red' } },
      { name: 'b', connector: 'broken' },
    ],
    profiles: [
      { name: 'p', connections: ['a', 'b'], grants: [{ user: 'reader', rights: ['use'] }] },
    ],
    agents: [{ name: 'q', connections: ['absent'] }],
  };
  const { details } = await refused('invalid', apply(app.owner, file, { dryRun }));
  expect(details.problems?.map(({ path }) => path)).toEqual([
    '$.connectors[1].command',
    '$.connections[0].settings.colour',
    '$.profiles[0].grants[0]',
    '$.agents[0]',
  ]);
  expect(await everything(app)).toEqual(before);
});

test('an admin approves no connector or tool, and gains no private address', async () => {
  const app = await filled();
  const admin = app.as('admin');
  await refused('forbidden', apply(admin, { connectors: [aManifest('new')] }));
  await refused('forbidden', apply(admin, { connectors: [aManifest('notes')] }));
  const acceptedTools = [aTool('smuggled')];
  const connections = [{ name: 'Notes', connector: 'notes', acceptedTools }];
  await refused('forbidden', apply(admin, { connections }));

  await app.define(aManifest('web', { transport: 'streamable_http' }));
  const local = { connector: 'web', target: 'http://127.0.0.1:9/mcp' };
  await apply(admin, { connections: [{ ...local, name: 'theirs' }] });
  await apply(app.owner, { connections: [{ ...local, name: 'owners' }] });
  const query = 'SELECT name FROM connections WHERE public_only AND target = ?';
  expect(app.database().prepare(query).pluck().all(local.target)).toEqual(['theirs']);
});

test('dropping credentials is shown, and needs confirming', async () => {
  const app = await withSecret();
  const admin = app.as('admin');
  const file = { connections: [{ name: 'Notes', connector: 'notes', settings: { folder: 'x' } }] };
  const { drops, changes } = await apply(admin, file, { dryRun: true });
  expect(drops).toEqual(['"token" of Notes']);
  expect(changes[0]?.fields).toEqual([
    { field: 'settings', before: { folder: 'team' }, after: { folder: 'x' } },
  ]);
  const before = await everything(app);
  await refused('conflict', apply(admin, file));
  await refused('conflict', apply(admin, {}, { prune: true }));
  expect(await everything(app)).toEqual(before);
  const { secretsNeeded } = await apply(admin, file, { confirmed: true });
  expect(secretsNeeded).toEqual([{ connection: 'Notes', secrets: ['token'] }]);
});

test('what the file lacks is listed, and pruning removes all but the owner and the caller', async () => {
  const app = await filled();
  const { changes, kept } = await apply(app.owner, {});
  expect([changes.length, kept.length]).toEqual([0, 12]);

  const profiles = [{ name: 'Writing', grants: [{ everyone: true, rights: ['use'] }] }];
  const fewer = await apply(app.owner, { ...aBrainFile(), profiles }, { prune: true });
  expect(headlines(fewer)).toEqual([
    'remove grant the group editors on Writing',
    'remove grant reader on Writing',
  ]);
  const torn = { ...aBrainFile(), connections: [], agents: [] };
  await refused('conflict', apply(app.owner, torn, { prune: true }));
  const emptied = await apply(app.as('admin'), {}, { prune: true });
  expect(emptied.kept.map(({ name }) => name)).toEqual(['admin', 'owner']);
});

test('a connection and its profile move to another environment together', async () => {
  const app = await filled();
  const text = JSON.stringify(aBrainFile()).replaceAll(':"staging"', ':"production"');
  expect(headlines(await app.owner('brain.apply', { text }))).toEqual([
    'change connection Notes',
    'change profile Writing',
  ]);
});

test.each(['2099-01-31T17:00Z', '2099-01-31 18:00+0100', '2099-01-31T17:00:00Z'])(
  'a grant may expire at %s',
  async (expiresAt) => {
    const app = await filled();
    const grants = [{ user: 'reader', rights: ['use'], expiresAt }];
    await apply(app.owner, { profiles: [{ name: 'Writing', grants }] });
    expect((await app.owner('grant.list', { profile: 'Writing' })).grants).toContainEqual(
      expect.objectContaining({ expiresAt: '2099-01-31T17:00:00.000Z' }),
    );
  },
);

test('unknown accounts, expired grants and another owner are noted', async () => {
  const app = await filled();
  const grants = [
    { user: 'absent', rights: ['use'] },
    { user: 'reader', rights: ['use'], expiresAt: '2020-01-01T00:00:00Z' },
  ];
  const members = [
    { name: 'absent', role: 'admin' },
    { name: 'reader', role: 'owner' },
    { name: 'admin', role: 'reader' },
  ];
  const file = { members, profiles: [{ name: 'Writing', grants }] };
  const report = await apply(app.as('admin'), file);
  expect(report.notes).toHaveLength(4);
  expect(headlines(report)).toEqual([
    'change member admin',
    'change member reader',
    'remove grant reader on Writing',
  ]);
  expect((await apply(app.owner, file)).changes).toEqual([]);
});

test("an Agent keeps the caller's personal connection, which no file names", async () => {
  const app = await filled();
  await app.owner('definition.set', { key: 'notes', allowPersonal: true });
  await app.owner('connection.add', { personal: true, name: 'diary', definition: 'notes' });
  await app.owner('agent.update', { agent: 'Scribe', connections: ['Notes', 'diary'] });
  const { text } = await app.owner('brain.export', {});
  expect(text).not.toContain('diary');
  const before = await everything(app);
  await app.owner('brain.apply', { text, prune: true });
  expect(await everything(app)).toEqual(before);
});

test('a file is read as people save it, and a bad one says where', async () => {
  const { owner } = await anInstallation();
  const text = '\uFEFF// ours\r\n{"format": 1, "environments": ["a",],}';
  expect(headlines(await owner('brain.apply', { text }))).toEqual(['add environment a']);
  const faults = [
    ['{"format": 1\n"members": []}', 'line 2, column 1'],
    ['{"format": 2}', 'Update Brain Catalogue'],
    ['[]', 'braincat export'],
    ['{"format": 1, "environments": ["a", "A"]}', 'environments[1]: is listed twice'],
    [`{"format": 1, "connections": [{"secrets": {"token": "${SECRET}"}}]}`, 'list of names'],
  ] as const;
  for (const [bad, cause] of faults) {
    const told = JSON.stringify(
      (await refused('invalid', owner('brain.apply', { text: bad }))).toBody(),
    );
    expect(told).toContain(cause);
    expect(told).not.toContain(SECRET);
  }
  await refused(
    'too_large',
    owner('brain.apply', { text: text.padEnd(LIMITS.brainFileBytes + 1) }),
  );
});

test('the order of keys and the spelling of a time make no difference', async () => {
  const { owner } = await withAccounts();
  const reversed = (_key: string, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const text = JSON.stringify(aBrainFile(), reversed).replace('T02:00:00+02:00', ' 02:00:00+0200');
  expect(JSON.stringify(await owner('brain.apply', { text, dryRun: true }))).toBe(
    JSON.stringify(await apply(owner, aBrainFile(), { dryRun: true })),
  );
});
