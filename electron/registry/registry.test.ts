import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { filesHolding } from '#fixtures/connect.ts';
import { damageTable } from '#fixtures/damage.ts';
import { anInstallation, type Installation, refused } from '#fixtures/installation.ts';
import { anEntry, TestRegistry } from '#fixtures/registry.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import { MIRROR_FILE } from './mirror-file.ts';

const KEY = 'planted-4f9a1c';
const many = Array.from({ length: 250 }, (_, n) => anEntry(`io.github.fan${n}/acme-${n}`));

async function served(entries: Parameters<typeof TestRegistry.start>[0]) {
  const registry = await TestRegistry.start(entries);
  onTestFinished(() => registry[Symbol.asyncDispose]());
  const app = await anInstallation();
  await app.owner('registry.configure', { url: `${registry.url}/v0.1/servers` });
  return { app, registry };
}

async function mirrored(entries: Parameters<typeof served>[0]) {
  const pair = await served(entries);
  await pair.app.owner('registry.sync', {});
  return pair;
}

async function search(app: Installation, text: string) {
  return (await app.owner('registry.search', { text })).results;
}

const names = async (app: Installation, text: string) =>
  (await search(app, text)).map(({ name }) => name);

test('the first search starts a sync, which pages, skips a bad row and repeats hourly', async () => {
  const { app, registry } = await served([...many, anEntry('no slash')]);
  expect(registry.requests).toEqual([]);
  expect(existsSync(join(app.home, MIRROR_FILE))).toBe(false);
  const first = await app.owner('registry.search', { text: 'acme' });
  expect(first).toMatchObject({ results: [], mirror: { syncing: true } });
  expect(await app.owner('registry.sync', {})).toMatchObject({ entries: 250, skipped: 1 });
  expect(registry.requests).toHaveLength(3);
  expect((await app.owner('registry.search', { text: 'acme' })).mirror.syncing).toBe(false);
  app.advance(3_600_000);
  expect((await app.owner('registry.search', { text: 'acme' })).mirror.syncing).toBe(true);
});

test('a later sync reads only changes: deleted entries go, deprecated ones come last', async () => {
  const { app, registry } = await mirrored([
    ...many,
    ...['a', 'b', 'c'].map((n) => anEntry(`com.${n}/wiki`)),
  ]);
  registry.publish(anEntry('com.a/wiki'), 'deprecated');
  registry.publish(anEntry('com.b/wiki'), 'deleted');
  registry.publish(anEntry('com.c/wiki', undefined, { version: '2.0.0' }));
  await app.owner('registry.sync', {});
  expect(registry.requests).toHaveLength(4);
  expect(await search(app, 'wiki')).toMatchObject([
    { name: 'com.c/wiki', version: '2.0.0' },
    { name: 'com.a/wiki', deprecated: true },
  ]);
});

test('an interrupted sync resumes at its page, after a restart too', async () => {
  const { app, registry } = await served(many);
  registry.intercept = (url) => url.searchParams.get('cursor') === '200';
  await search(app, 'acme');
  await vi.waitUntil(() => registry.requests.length === 3, 30_000);
  expect(await app.owner('registry.status', {})).toMatchObject({ entries: 200, syncing: true });
  const again = await app.restart();
  registry.intercept = () => false;
  expect(await again.owner('registry.sync', {})).toMatchObject({ entries: 250 });
  expect(registry.requests.slice(3).map((url) => url.searchParams.get('cursor'))).toEqual(['200']);
});

test('a registry that loops or is none is refused, and another address starts afresh', async () => {
  const { app, registry } = await mirrored(many);
  const bodies = {
    repeats: '{"servers":[],"metadata":{"nextCursor":"1"}}',
    'Check its address': '<html>',
  };
  for (const [words, body] of Object.entries(bodies)) {
    registry.intercept = (_url, response) => !!response.end(body);
    expect((await refused('unreachable', app.owner('registry.sync', {}))).message).toContain(words);
  }
  expect(await names(app, 'acme')).toHaveLength(20);
  await app.owner('registry.configure', { url: null });
  expect(await names(app, 'acme')).toEqual([]);
});

test('a damaged mirror is made again', async () => {
  const { app } = await served(many);
  writeFileSync(join(app.home, MIRROR_FILE), 'not a database, but long enough to be read as one');
  expect(await app.owner('registry.sync', {})).toMatchObject({ entries: 250 });
});

test.each(['progress', 'entries', 'unsent'])(
  'so is one that opens, with its %s damaged',
  async (table) => {
    const { app, registry } = await mirrored(many);
    await app.close();
    damageTable(join(app.home, MIRROR_FILE), table);

    const again = await app.restart();
    registry.publish(anEntry('com.acme/wiki'));
    await Promise.all([search(again, 'acme'), search(again, 'acme')]);
    expect(await again.owner('registry.sync', {})).toMatchObject({ entries: 251, failure: null });
    expect(await names(again, 'acme')).toHaveLength(20);
  },
);

test("a vendor's own server comes first, and any text is safe", async () => {
  const { app } = await mirrored([
    ...many,
    anEntry('com.acme/mcp', 'https://mcp.acme.com/mcp'),
    anEntry('io.github.github/github-mcp-server'),
  ]);
  for (const text of ['acme', 'AC', 'Ácme MCP server', '"acme', 'acme*)', 'com.acme/mcp']) {
    expect((await names(app, text))[0], text).toBe('com.acme/mcp');
  }
  expect(await names(app, 'github')).toEqual(['io.github.github/github-mcp-server']);
  for (const text of ['', '"', 'name: NEAR(', '\0\uD800', '^-*', 'x OR y', '日本語']) {
    expect(await names(app, text), text).toEqual([]);
  }
});

test('Verified needs every endpoint within a domain of its own', async () => {
  const cases = [
    ['com.acme/a', 'https://mcp.acme.com/mcp', true],
    ['com.acme/b', 'https://{tenant}.acme.com/mcp', true],
    ['com.acme/c', 'https://notacme.com/mcp', false],
    ['com.acme/d', 'https://acme.com@elsewhere.example/mcp', false],
    ['com.acme/e', 'https://acme.com{rest}/mcp', false],
    ['io.github.acme/f', 'https://acme.github.io/mcp', false],
    ['app.vercel.acme/g', 'https://acme.vercel.app/mcp', false],
    ['ai.smithery/h', 'https://server.smithery.ai/mcp', false],
    ['uk.co/i', 'https://acme.co.uk/mcp', false],
    ['com.acmex/j', 'https://acme{rest}.com/mcp', false],
  ] as const;
  const { app } = await mirrored(cases.map(([name, url]) => anEntry(name, url)));
  for (const [name, , verified] of cases) {
    expect((await search(app, name))[0]).toMatchObject({ name, verified });
  }
});

test('a remote is installed with its variables, and its key goes to the vault', async () => {
  const server = await scriptedHttpServer({ tools: [aTool('search')] });
  const headers = [
    { name: 'Authorization', value: 'Bearer {api_key}', isRequired: true },
    { name: 'X-Token', value: 'YOUR_TOKEN', isSecret: true },
  ];
  const remotes = [{ type: 'streamable-http', url: `${server.url}?team={team}`, headers }];
  const { app } = await mirrored([anEntry('com.acme/wiki', undefined, { remotes })]);
  expect(await search(app, 'wiki')).toMatchObject([{ needsCredentials: true }]);
  const entry = { server: 'com.acme/wiki' };
  await refused('invalid', app.owner('registry.install', entry));
  const values = { team: 'a&b', api_key: KEY };
  await app.addMember('admin', 'admin');
  await refused('forbidden', app.as('admin')('registry.install', { ...entry, values }));

  const added = await app.owner('registry.install', { ...entry, values });
  expect(added).toMatchObject({ name: 'wiki', toolCount: 1, health: { state: 'ok' } });
  expect(added.configuration?.target).toBe(`${server.url}?team=a%26b`);
  expect(server.received('tools/list').at(-1)?.headers).toMatchObject({
    authorization: `Bearer ${KEY}`,
  });
  expect(filesHolding(app.home, KEY)).toEqual([]);
  expect(server.received('tools/list').at(-1)?.headers).not.toHaveProperty('x-token');
  const states = await app.owner('connection.secrets', { connection: 'wiki' });
  expect(states.secrets).toContainEqual({ name: 'X-Token', declared: false, setAt: null });
  await app.owner('connection.setSecrets', { connection: 'wiki', values: { 'X-Token': 'later' } });
  expect(server.received('tools/list').at(-1)?.headers).toMatchObject({ 'x-token': 'later' });
  await app.owner('registry.install', {
    ...entry,
    values: { team: 'a' },
    oauth: true,
  });
  expect(server.received('tools/list').at(-1)?.headers).not.toHaveProperty('authorization');
});

test('an install stops if the entry is changed, gone or unreachable', async () => {
  const entry = (path: string) => anEntry('com.acme/wiki', `http://127.0.0.1:2/${path}`);
  const { app, registry } = await mirrored([entry('old')]);
  const [seen] = await search(app, 'wiki');
  const install = () =>
    app.owner('registry.install', { server: seen!.name, fingerprint: seen!.fingerprint });
  registry.intercept = (_url, response) => !!response.writeHead(503).end();
  await refused('unreachable', install());
  registry.intercept = () => false;
  registry.publish(entry('new'));
  await refused('conflict', install());
  await refused('conflict', install());
  registry.publish(entry('new'), 'deleted');
  await refused('not_found', install());
  expect(await names(app, 'wiki')).toEqual([]);
  expect((await app.owner('definition.list', {})).definitions).toEqual([]);
});

test('a package becomes a valid draft with a pinned version, and nothing is approved', async () => {
  const item = {
    registryType: 'npm',
    identifier: '@acme/files',
    version: '1.2.3',
    transport: { type: 'stdio' },
    runtimeArguments: [{ name: '--package', value: 'another' }],
    packageArguments: [{ name: '--root', isRequired: true }],
    environmentVariables: [
      { name: 'ACME_TOKEN', isSecret: true },
      { name: 'ACME_KEY', isSecret: true, isRequired: true },
      { name: '' },
    ],
  };
  const packages = [{ ...item, version: 'latest' }, item, { ...item, identifier: '--call=x' }];
  const { app } = await mirrored([anEntry('com.acme/files', undefined, { remotes: [], packages })]);
  const server = 'com.acme/files';
  const { text, notes } = await app.owner('registry.draft', { server });
  expect(JSON.parse(text)).toMatchObject({
    arguments: ['-y', '@acme/files@1.2.3', '--root', { setting: 'root' }],
  });
  expect(JSON.parse(text).environment).toEqual({
    ACME_TOKEN: { secret: 'ACME_TOKEN', optional: true },
    ACME_KEY: { secret: 'ACME_KEY' },
  });
  expect(notes.join()).toContain('--package another');
  expect(await app.owner('manifest.inspect', { text })).toMatchObject({ valid: true });
  for (const way of [0, 2]) await refused('invalid', app.owner('registry.draft', { server, way }));
  await refused('invalid', app.owner('registry.install', { server }));
  expect((await app.owner('definition.list', {})).definitions).toEqual([]);
});

test('a remote that turns out to want OAuth gets its tools after consent', async () => {
  const server = await ProtectedServer.start();
  onTestFinished(() => server.stop());
  const { app } = await mirrored([anEntry('com.acme/wiki', server.url)]);
  const added = await app.owner('registry.install', { server: 'com.acme/wiki' });
  expect(added).toMatchObject({ toolCount: 0, health: { state: 'auth_required' } });
  const wiki = { connection: added.id };
  await server.provider.logIn((await app.owner('oauth.begin', wiki)).consent, 'owner');
  const signedIn = await app.owner('connection.get', wiki);
  expect(signedIn).toMatchObject({ driftCount: 0, health: { state: 'ok' } });
  expect(signedIn.toolCount).toBeGreaterThan(0);
});

test('with OAuth, a required key may be left out, and a required plain field may not', async () => {
  const server = await scriptedHttpServer();
  const headers = [{ name: 'X-Api-Key', isRequired: true }];
  const remotes = [{ type: 'streamable-http', url: `${server.url}?team={team}`, headers }];
  const { app } = await mirrored([anEntry('com.acme/wiki', undefined, { remotes })]);
  const install = (values: Record<string, string>, oauth: boolean) =>
    app.owner('registry.install', { server: 'com.acme/wiki', values, oauth });
  await refused('invalid', install({ team: 'a' }, false));
  await refused('invalid', install({}, true));
  expect(await install({ team: 'a' }, true)).toMatchObject({ name: 'wiki' });
});
