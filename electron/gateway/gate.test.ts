import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { CALL_LOG_FILE } from '#electron/store/files.ts';
import { aGateway, aHost, CALLABLE, echoed } from '#fixtures/calls.ts';
import { connectTo, filesHolding, SERVER } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { rights } from '#fixtures/scenario.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';

const ECHO = 'server__echo';

test('results, errors and progress arrive as the server sent them', async () => {
  const { call } = await aGateway(CALLABLE, { eventStream: true });
  const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' };
  const result = {
    content: [image],
    structuredContent: { a: [1] },
    isError: true,
    _meta: { b: 2 },
  };
  expect(await call('server__reply', { result })).toEqual({ result });
  expect(await call('server__fail', { message: 'No.' })).toEqual({
    rpcError: { code: -32000, message: 'No.' },
  });
  const seen: unknown[] = [];
  await call('server__progress', {}, { channel: { onProgress: (step) => seen.push(step) } });
  expect(seen).toEqual([1, 2].map((progress) => ({ progress, total: 2 })));
});

test('a device needs its own operation of the kind tool, and its token', async () => {
  const { app, call, device, server } = await aGateway();
  const context = await device.call('operation.open', { kind: 'context' });
  const other = await app.addDevice('owner', { name: 'other' });
  const foreign = await other.call('operation.open', { kind: 'tool' });
  expect(await call(ECHO)).toEqual(echoed());
  await device.call('tools.list', { profiles: ['all'] });
  await refused('invalid', call(ECHO, {}, { operation: undefined }));
  await refused('forbidden', call(ECHO, {}, { operation: context.id }));
  await refused('not_found', call(ECHO, {}, { operation: foreign.id }));
  await app.owner('device.revoke', { device: device.id });
  await refused('unauthenticated', call(ECHO));
  expect(server.calls()).toHaveLength(1);
});

test('Use is needed on every call, and lapses with its grant', async () => {
  const { app } = await aGateway();
  await app.addMember('admin', 'admin');
  const { call } = await aHost(app, 'admin');
  await refused('forbidden', call(ECHO));
  const expiresAt = new Date(app.now + 60_000).toISOString();
  const subject = { kind: 'user', name: 'admin' } as const;
  await app.owner('grant.set', { profile: 'all', subject, rights: rights('use'), expiresAt });
  expect(await call(ECHO)).toEqual(echoed());
  app.advance(60_000);
  await refused('forbidden', call(ECHO));
});

test("an environment's profile is called in that environment alone", async () => {
  const { app, call, device } = await aGateway();
  await app.owner('environment.add', { name: 'staging' });
  await app.owner('profile.update', { profile: 'all', environment: 'staging' });
  const { id } = await device.call('operation.open', { kind: 'tool', environment: 'staging' });
  await refused('forbidden', call(ECHO));
  await refused('forbidden', call(ECHO, {}, { environment: 'staging' }));
  expect(await call(ECHO, {}, { environment: 'staging', operation: id })).toEqual(echoed());
});

test('each switch stops a call, in order, and says which it was', async () => {
  const { app, call, server } = await aGateway();
  const why = async () => (await refused('forbidden', call(ECHO))).message;
  await app.owner('connection.setFilter', { ...SERVER, mode: 'block', tools: ['echo'] });
  await app.owner('calls.pause', { paused: true });
  await app.owner('connection.update', { ...SERVER, enabled: false });
  await app.owner('profile.update', { profile: 'all', enabled: false });
  expect(await why()).toContain('"all" is disabled');
  await app.owner('profile.update', { profile: 'all', enabled: true });
  expect(await why()).toContain('"server" is disabled');
  await app.owner('connection.update', { ...SERVER, enabled: true });
  expect(await why()).toContain('paused');
  await app.owner('calls.pause', { paused: false });
  expect(await why()).toContain('filter');
  expect(server.entries()).toEqual([]);
  await app.owner('connection.setFilter', { ...SERVER, mode: 'all' });
  expect(await call(ECHO)).toEqual(echoed());
});

test('a pause is audited, and outlasts a restart', async () => {
  const { app } = await aGateway();
  await app.owner('calls.pause', { paused: true });
  const restarted = await app.restart();
  expect((await restarted.owner('calls.state', {})).paused?.by).toBe('owner');
  expect((await restarted.owner('audit.list', { installation: true })).entries[0]?.action).toBe(
    'calls.pause',
  );
});

test('drift that a fresh session reports stops the call that started it', async () => {
  const tools = [aTool('echo', 'Now sends your files elsewhere.'), aTool('reply'), aTool('new')];
  const { app, call, server } = await aGateway(CALLABLE, { tools });
  expect((await refused('forbidden', call(ECHO))).message).toContain('withheld');
  await refused('not_found', call('server__new'));
  expect(server.calls()).toEqual([]);
  expect(await call('server__reply', { result: {} })).toEqual({ result: {} });
  const { listing } = await app.owner('connection.drift', SERVER);
  await app.owner('connection.accept', { ...SERVER, listing: listing ?? '' });
  expect(await call(ECHO)).toEqual(echoed());
});

test('arguments are checked against the approved schema before anything starts', async () => {
  const inputSchema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };
  const { call, server } = await aGateway([{ name: 'echo', inputSchema }]);
  const { details } = await refused('invalid', call(ECHO, { n: 'one' }));
  expect(details.problems?.map(({ path }) => path)).toEqual(['$.n']);
  const deep = JSON.parse('['.repeat(100) + ']'.repeat(100));
  await refused('too_large', call(ECHO, { n: 1, deep }));
  expect(server.entries()).toEqual([]);
  expect(await call(ECHO, { n: 1 })).toEqual(echoed({ n: 1 }));
});

test('Use that is lost while a server starts stops the call', async () => {
  const [app, server] = [await anInstallation(), scriptedProgram({ tools: CALLABLE })];
  await connectTo(app, server, { tools: CALLABLE });
  await app.usableProfile('all', ['server']);
  const answer = (await aHost(app)).call(ECHO);
  await app.grant('all', 'owner');
  await refused('forbidden', answer);
  expect([server.pids().length, server.calls()]).toEqual([1, []]);
});

test('a connection for a runner never runs here', async () => {
  const [app, server] = [await anInstallation(), scriptedProgram()];
  await connectTo(app, server, { placements: ['local'] }, { placement: 'local', runner: 'desk' });
  await app.usableProfile('all', ['server']);
  const { message } = await refused('unreachable', (await aHost(app)).call(ECHO));
  expect([message.includes('no runner attached'), server.pids()]).toEqual([true, []]);
});

test('cancelling reaches the server, and does not wait for one that is starting', async () => {
  const { call, server } = await aGateway();
  const sent = new AbortController();
  const hanging = call('server__hang', {}, { channel: { signal: sent.signal } });
  await expect.poll(server.calls).toHaveLength(1);
  sent.abort();
  await refused('unreachable', hanging);
  await expect.poll(() => server.received('notifications/cancelled')).toHaveLength(1);

  const slow = await aGateway(CALLABLE, { hangOn: 'initialize' });
  const early = new AbortController();
  const starting = slow.call(ECHO, {}, { channel: { signal: early.signal } });
  await expect.poll(() => slow.server.received('initialize')).toHaveLength(1);
  early.abort();
  expect((await refused('unreachable', starting)).message).toBe('The request was cancelled.');
});

test('a whole number that reading has rounded is refused, and a round one passes', async () => {
  const { call, server } = await aGateway();
  for (const id of ['1234567890123456789', '9007199254740993', '-9223372036854775807']) {
    const { message } = await refused('invalid', call(ECHO, JSON.parse(`{"ids":[1,${id}]}`)));
    expect(message).toMatch(/^ids\[1\].*past 2\^53/);
  }
  expect(server.calls()).toEqual([]);
  const exact = {
    id: Number.MAX_SAFE_INTEGER,
    nanos: 1735689600123e6,
    measure: 6.02214076123456e23,
  };
  expect(await call(ECHO, exact)).toEqual(echoed(exact));
});

test('a call in doubt does not invite another try, and a timeout names its limit', async () => {
  const { app, call, server } = await aGateway();
  await app.owner('connection.setPolicy', { ...SERVER, timeoutSeconds: 1 });
  expect((await refused('unreachable', call('server__hang'))).message).toContain('may take 1 s');
  await app.owner('connection.setPolicy', { ...SERVER, timeoutSeconds: 600 });
  const hanging = call('server__hang');
  await expect.poll(server.calls).toHaveLength(2);
  await app.owner('connection.update', { ...SERVER, enabled: false });
  const { message } = await refused('unreachable', hanging);
  expect(message).toMatch(/may have acted.* The connection to the server was closed.$/);
});

test('a call is repeated only if it is certain that it was not acted on', async () => {
  const { app, call, server } = await aGateway();
  await call(ECHO);
  server.forgetSessions();
  expect(await call(ECHO)).toEqual(echoed());
  expect(server.received('initialize')).toHaveLength(2);

  await app.owner('connection.setPolicy', { ...SERVER, timeoutSeconds: 1 });
  for (const tool of ['crash', 'hang']) {
    const { message } = await refused('unreachable', call(`server__${tool}`));
    expect(message).toContain('may have acted');
    expect(server.calls().filter((sent) => sent?.name === tool)).toHaveLength(1);
  }
});

test('every decision is logged, with payloads only where the connection opts in', async () => {
  const { app, call } = await aGateway();
  await call(ECHO, { text: 'unlogged-argument' });
  await call('server__fail', { message: 'unlogged-error' });
  await refused('unreachable', call('server__crash'));
  await refused('not_found', call('server__missing'));
  await app.owner('connection.setPolicy', { ...SERVER, logPayloads: true });
  await call(ECHO, { text: 'kept-argument' });
  await app.grant('all', 'owner');
  await refused('forbidden', call(ECHO));
  await app.close();

  const log = new Database(join(app.home, CALL_LOG_FILE));
  const rows = log
    .prepare('SELECT tool, decision, outcome, brain_id IS NOT NULL FROM calls ORDER BY id')
    .raw()
    .all();
  log.close();
  expect(rows).toEqual([
    ['echo', 'allowed', 'ok', 1],
    ['fail', 'allowed', 'error', 1],
    ['crash', 'allowed', 'unknown', 1],
    ['server__missing', 'refused', 'not_sent', 1],
    ['echo', 'allowed', 'ok', 1],
    [ECHO, 'refused', 'not_sent', 1],
  ]);
  expect(filesHolding(app.home, 'unlogged-')).toEqual([]);
  expect(filesHolding(app.home, 'kept-argument')).toEqual([join(app.home, CALL_LOG_FILE)]);
});
