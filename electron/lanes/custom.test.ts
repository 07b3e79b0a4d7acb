import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assert, expect, test } from 'vitest';
import { anInstallation, type Installation, refused } from '#fixtures/installation.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';
import { everythingHttpServer } from '#fixtures/servers/real.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import type { Input } from '#shared/contract/index.ts';
import { readAddress } from './custom-address.ts';

const tools = [aTool('search'), aTool('read')];
const KEY = 'planted-4f9a1c';

async function find(app: Installation, address: Input<'server.find'>) {
  const listing = await app.owner('server.find', address);
  assert(listing.outcome === 'listed');
  return { transport: listing.transport, tools: listing.tools };
}

test('finding stores and calls nothing, and adding approves only what was shown', async () => {
  const app = await anInstallation();
  const server = await scriptedHttpServer({ tools });
  const { url } = server;
  const before = app.database().serialize();
  const found = await find(app, { url });
  expect(app.database().serialize().equals(before)).toBe(true);
  await refused('invalid', app.owner('server.add', { name: 'wiki', url }));

  server.rescript({ tools: [...tools, aTool('erase')] });
  const added = await app.owner('server.add', { name: 'wiki', url, found });
  expect(added).toMatchObject({ toolCount: 2, driftCount: 1, health: { state: 'ok' } });
  expect(server.calls()).toEqual([]);
  await refused('conflict', app.owner('server.add', { name: 'WIKI', url, found }));
  expect((await app.owner('definition.list', {})).definitions).toHaveLength(1);
});

test('headers and a key in the query go to the vault, and nowhere else', async () => {
  const app = await anInstallation();
  const server = await scriptedHttpServer({ tools });
  const address = {
    url: `${server.url}?team=a%20b&api_key=${KEY}`,
    auth: { kind: 'headers' as const, headers: [{ name: 'X-Api-Key', value: `${KEY}-2` }] },
  };
  const found = await find(app, address);
  const added = await app.owner('server.add', { ...address, name: 'wiki', found });
  expect(added.configuration?.target).toBe(`${server.url}?team=a%20b`);
  expect(server.received('tools/list').at(-1)?.headers).toMatchObject({ 'x-api-key': `${KEY}-2` });
  const { manifest } = await app.owner('definition.get', { key: 'wiki' });
  expect(manifest.query).toEqual({ api_key: { secret: 'api_key' } });
  const files = readdirSync(app.home).filter((file) =>
    readFileSync(join(app.home, file)).includes(KEY),
  );
  expect(files).toEqual([]);
});

test.each([
  ['wiki.test/mcp', [], 'full address'],
  [`https://me:${KEY}@wiki.test/mcp`, [], 'user name'],
  [`https://wiki.test/mcp?token=${KEY}#top`, [], 'fragment'],
  [`https://wiki.test/mcp?token=${KEY}&token=${KEY}2`, [], 'twice'],
  ['https://wiki.test', ['Host'], 'set by the transport'],
  ['https://wiki.test', ['X Key'], 'not a header name'],
  ['https://wiki.test', ['X-Key', 'x-key'], 'twice'],
])('%s with the headers %j is refused: %s', (url, names, cause) => {
  const headers = names.map((name) => ({ name, value: KEY }));
  const read = () => readAddress(url, { kind: 'headers', headers });
  expect(read).toThrow(cause);
  expect(read).not.toThrow(KEY);
});

test('an SSE server is found, and added as one', async () => {
  const app = await anInstallation();
  const { url } = await everythingHttpServer('sse');
  const found = await find(app, { url });
  const added = await app.owner('server.add', { name: 'old', url, found });
  expect(added).toMatchObject({ transport: 'sse', driftCount: 0, health: { state: 'ok' } });
}, 60_000);

test('a 401 suggests the fitting auth', async () => {
  const app = await anInstallation();
  const keyed = await scriptedHttpServer({ bearer: KEY });
  const { origin } = await listenOnLoopback((request, response) => {
    if (request.url !== '/.well-known/oauth-protected-resource/mcp') response.writeHead(401).end();
    else response.end(JSON.stringify({ authorization_servers: [origin] }));
  });
  expect(await app.owner('server.find', { url: keyed.url })).toMatchObject({ suggested: 'bearer' });
  expect(await app.owner('server.find', { url: `${origin}/mcp` })).toMatchObject({
    suggested: 'oauth',
  });
});

test('only the owner points at an address that is not public', async () => {
  const app = await anInstallation({ resolver: () => Promise.resolve(['127.0.0.1']) });
  const admin = await app.addMember('admin', 'admin');
  const server = await scriptedHttpServer({ tools });
  const found = { transport: 'streamable_http' as const, tools };
  for (const url of [server.url, `https://inside.test:${server.port}/mcp`]) {
    const refusal = await refused('forbidden', admin('server.find', { url }));
    expect(refusal.message).toContain('Only the installation owner');
    await refused('forbidden', admin('server.add', { name: 'wiki', url, found, personal: true }));
  }
  expect(server.entries()).toEqual([]);
  expect((await find(app, { url: server.url })).tools).toHaveLength(2);
});
