import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { assert, beforeEach, expect, test } from 'vitest';
import { filesHolding } from '#fixtures/connect.ts';
import { scratchUserHome } from '#fixtures/hosts.ts';
import {
  anInstallation,
  type Installation,
  LOCKED_VAULT,
  refused,
} from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer, scriptedProgram } from '#fixtures/servers/scripted.ts';
import type { ImportSource } from '#shared/contract/host-import.ts';

const KEY = 'planted-4f9a1c77d2';
const tools = [aTool('search'), aTool('read')];

beforeEach(() => void scratchUserHome());

const pasted = (mcpServers: object, label = 'paste') => ({
  label,
  text: JSON.stringify({ mcpServers }),
});
/** For tests that start nothing. */
const program = (word: string, env?: object) => ({ command: process.execPath, args: [word], env });

function aFile(mcpServers: object, path = join(scratchFolder(), 'mcp.json')) {
  writeFileSync(path, JSON.stringify({ mcpServers }));
  return { path };
}

async function importAll(app: Installation, sources: ImportSource[], values = {}) {
  const preview = await app.owner('hostImport.preview', { sources });
  const servers = preview.servers.map(({ id }) => ({ id, values }));
  const { results } = await app.owner('hostImport.apply', { sources, servers });
  return { preview, results };
}

const connectionsOf = async (app: Installation) =>
  (await app.owner('connection.list', {})).connections;

test('nothing runs before the first test, and keys go to the vault alone', async () => {
  const app = await anInstallation();
  const local = scriptedProgram({ tools });
  const remote = await scriptedHttpServer({ tools, bearer: KEY });
  const sources = [
    aFile({
      notes: {
        command: process.execPath,
        args: local.endpoint.arguments,
        env: { NOTES_API_KEY: KEY, MODE: 'x' },
      },
      wiki: {
        url: `${remote.url}?team=a%20b&api_key=${KEY}`,
        headers: { Authorization: `Bearer ${KEY}` },
      },
    }),
  ];
  const before = app.database().serialize();
  const [notes, wiki] = (await app.owner('hostImport.preview', { sources })).servers;
  expect(app.database().serialize().equals(before)).toBe(true);
  expect(notes!.launch.environment).toEqual({
    MODE: 'x',
    NOTES_API_KEY: { secret: 'NOTES_API_KEY' },
  });
  expect(wiki).toMatchObject({
    address: `${remote.url}?team=a%20b`,
    secrets: ['bearer', 'api_key'],
  });

  const replies = await importAll(app, sources);
  expect([...local.entries(), ...remote.entries()]).toEqual([]);
  for (const connection of ['notes', 'wiki']) {
    expect(await app.owner('connection.test', { connection })).toMatchObject({
      health: 'ok',
      toolCount: 2,
    });
  }
  expect(JSON.stringify(replies)).not.toContain(KEY);
  expect(filesHolding(app.home, KEY)).toEqual([]);
});

test('the same server merges, unless its keys differ, and is recognised the next time', async () => {
  const app = await anInstallation();
  const withToken = (API_TOKEN: string) => program('git.js', { API_TOKEN });
  const sources = [
    pasted({ git: withToken('${env:WORK_TOKEN}') }, 'one'),
    pasted({ work: withToken(KEY) }, 'two'),
    pasted({ Git: withToken(`${KEY}-home`), again: withToken(KEY) }, 'three'),
  ];
  const { preview } = await importAll(app, sources);
  expect(
    preview.servers.map(({ name, origins, blanks }) => [name, origins.length, blanks]),
  ).toEqual([
    ['git', 3, []],
    ['Git 2', 1, []],
  ]);
  const again = await importAll(app, sources.toReversed());
  expect(again.preview.servers.map(({ imported }) => imported?.name)).toEqual(['Git 2', 'git']);
  expect(again.results.map(({ outcome }) => outcome)).toEqual(['unchanged', 'unchanged']);
  const other = await app.owner('hostImport.preview', {
    sources: [pasted({ git: withToken(`${KEY}-3`) })],
  });
  expect(other.servers).toMatchObject([{ name: 'git 3', imported: null }]);
});

test('names and slugs are distinct, and as previewed in whatever order they are imported', async () => {
  const app = await anInstallation();
  const names = ['Team Docs', 'team-docs', '文档', '搜索'];
  const sources = [
    pasted(Object.fromEntries(names.map((name, at) => [name, program(`${at}.js`)]))),
  ];
  const { servers } = await app.owner('hostImport.preview', { sources });
  expect(servers.map(({ slug }) => slug)).toEqual([
    'team-docs',
    'team-docs-2',
    'server',
    'server-2',
  ]);
  for (const { id, name, slug } of servers.toReversed()) {
    const { results } = await app.owner('hostImport.apply', { sources, servers: [{ id }] });
    expect(results).toMatchObject([{ outcome: 'created', connection: { name, slug } }]);
  }
});

test('a changed command or key is stale, and a change elsewhere in the file is not', async () => {
  const app = await anInstallation();
  const notes = program('notes.js', { API_KEY: KEY });
  const file = aFile({ notes });
  const preview = await app.owner('hostImport.preview', { sources: [file] });
  const input = { sources: [file], servers: preview.servers.map(({ id }) => ({ id })) };
  for (const changed of [
    program('other.js', notes.env),
    program('notes.js', { API_KEY: `${KEY}-2` }),
  ]) {
    aFile({ notes: changed }, file.path);
    await refused('stale', app.owner('hostImport.apply', input));
  }
  expect(await connectionsOf(app)).toEqual([]);
  aFile({ notes, unseen: program('unseen.js') }, file.path);
  await app.owner('hostImport.apply', input);
  expect(await connectionsOf(app)).toMatchObject([{ name: 'notes' }]);
});

test('a bad file or entry stops no other, and one that failed can be tried again', async () => {
  const app = await anInstallation();
  const sources = [
    { label: 'broken', text: `{"mcpServers": {"a": "${KEY}" "b"}}` },
    { path: join(scratchFolder(), 'absent.json') },
    pasted({
      absent: { command: 'no-such-program-here' },
      files: {
        command: 'node',
        args: ['${userHome}/files.js', '${workspaceFolder}/docs'],
      },
      plain: program('plain@latest'),
    }),
  ];
  const { preview, results } = await importAll(app, sources);
  expect(preview.unreadable).toHaveLength(2);
  expect(JSON.stringify(preview)).not.toContain(KEY);
  expect(preview.skipped).toMatchObject([
    { entry: 'absent', reason: expect.stringContaining('not found') },
  ]);
  const [files, plain] = preview.servers;
  assert(files && plain);
  expect(isAbsolute(files.launch.command!)).toBe(true);
  expect(files.launch.arguments[0]).toBe(`${homedir()}/files.js`);
  expect(files.blanks).toEqual([{ name: 'workspaceFolder', secret: false, required: true }]);
  expect(plain.warnings).toEqual([expect.stringContaining('plain@latest is an unpinned package')]);
  expect(results.map(({ outcome }) => outcome)).toEqual(['failed', 'created']);
  expect((await app.owner('definition.list', {})).definitions).toHaveLength(1);

  const servers = [{ id: files.id, values: { workspaceFolder: '/srv/app' } }];
  await app.owner('hostImport.apply', { sources, servers });
  const { configuration } = await app.owner('connection.get', { connection: 'files' });
  expect(configuration?.settings).toEqual({ workspaceFolder: '/srv/app/docs' });
});

test('placeholders in an address and a header are filled in', async () => {
  const app = await anInstallation();
  const remote = await scriptedHttpServer({ tools, bearer: KEY });
  const wiki = {
    url: 'http://127.0.0.1:${PORT}/mcp',
    headers: { Authorization: 'Bearer ${WIKI_TOKEN}' },
  };
  await importAll(app, [pasted({ wiki })], { PORT: new URL(remote.url).port, WIKI_TOKEN: KEY });
  expect(await app.owner('connection.test', { connection: 'wiki' })).toMatchObject({
    health: 'ok',
  });
});

test.each(['', '${MY_KEY:-}'])('a program whose key is %j starts without one', async (API_KEY) => {
  const app = await anInstallation();
  const args = [...scriptedProgram({ tools }).endpoint.arguments, 'a${EXTRA:-}'];
  const notes = { command: process.execPath, args, env: { API_KEY } };
  const { preview } = await importAll(app, [pasted({ notes })]);
  expect(preview.servers[0]?.launch.arguments.at(-1)).toBe('a');
  expect(preview.servers[0]?.blanks).toMatchObject([{ secret: true, required: false }]);
  expect((await app.owner('connection.test', { connection: 'notes' })).health).toBe('ok');
  const { secrets } = await app.owner('connection.secrets', { connection: 'notes' });
  expect(secrets).toEqual([{ name: 'API_KEY', declared: false, setAt: null }]);

  const sources = [pasted({ notes: { ...notes, env: { API_KEY: KEY } } }, 'b'), pasted({ notes })];
  expect((await app.owner('hostImport.preview', { sources })).servers).toMatchObject([
    { launch: { environment: { API_KEY: { optional: true } } } },
  ]);
});

test('a locked vault is met before anything is made', async () => {
  const app = await anInstallation({ vault: LOCKED_VAULT });
  const sources = [
    pasted({ open: program('open.js'), keyed: program('keyed.js', { API_KEY: KEY }) }),
  ];
  await refused('locked', importAll(app, sources));
  expect(await connectionsOf(app)).toEqual([]);
});

test('a profile is made or added to, within its limit, and Use is given only when asked for', async () => {
  const app = await anInstallation();
  const names = Array.from({ length: 21 }, (_, at) => `server ${at}`);
  await importAll(app, [pasted(Object.fromEntries(names.map((name) => [name, program(name)])))]);
  const fill = (connections: string[], grantUse?: boolean) =>
    app.owner('hostImport.profile', { name: 'mine', connections, grantUse });
  expect(await fill(names.slice(0, 2))).toMatchObject({
    connectionCount: 2,
    rights: { use: false },
  });
  await refused('capacity', fill(names, true));
  expect(await fill(names.slice(1, 20), true)).toMatchObject({
    connectionCount: 20,
    rights: { use: true },
  });
});

test("mcp-remote's ignored tools become the filter, and a pattern leaves the entry out", async () => {
  const app = await anInstallation();
  const ignoring = (tool: string) => ({
    command: 'npx',
    args: ['mcp-remote', 'http://127.0.0.1:1/mcp', '--ignore-tool', tool],
  });
  const patterns = {
    hides: ignoring('er*'),
    shows: { ...ignoring('erase'), includeTools: ['re*'] },
    both: { ...ignoring('er*'), includeTools: ['read', 'erase'] },
  };
  const { preview } = await importAll(app, [pasted({ a: ignoring('erase'), ...patterns })]);
  expect(preview.skipped).toMatchObject(
    Object.keys(patterns).map((entry) => ({ entry, reason: expect.stringContaining('*') })),
  );
  const { configuration } = await app.owner('connection.get', { connection: 'a' });
  expect(configuration?.filter).toEqual({ mode: 'block', tools: ['erase'] });
});

test('a tool that any host hides is not offered', async () => {
  const app = await anInstallation();
  const { url } = await scriptedHttpServer({ tools: [...tools, aTool('erase')] });
  const { preview } = await importAll(app, [
    pasted({ notes: { url, includeTools: ['read', 'erase'] } }),
    pasted({ notes: { url, disabled_tools: ['erase'] } }, 'another'),
  ]);
  expect(preview.servers[0]?.warnings.join()).toContain('only "read"');
  await app.owner('connection.test', { connection: 'notes' });
  await app.usableProfile('all', ['notes']);
  const offered = await app.owner('tools.list', { profiles: ['all'] });
  expect(offered.tools.map(({ name }) => name)).toEqual(['notes__read']);
});
