import { expect, test, vi } from 'vitest';
import { connectTo, SERVER } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { everything } from '#fixtures/servers/real.ts';
import { aTool, type Script } from '#fixtures/servers/script.ts';
import { isRunning, scriptedHttpServer, scriptedProgram } from '#fixtures/servers/scripted.ts';
import { TRANSPORTS } from '#shared/manifest.ts';

const tools = [aTool('echo')];
const MINUTE = 60_000;
const soon = { timeout: 20_000 };

async function remote(script: Script = {}) {
  const [app, server] = await Promise.all([
    anInstallation(),
    scriptedHttpServer({ tools, ...script }),
  ]);
  await connectTo(app, server);
  const health = async () => (await app.owner('connection.get', SERVER)).health;
  return { app, server, health };
}

test.each(TRANSPORTS)('server-everything is probed over %s', { timeout: 90_000 }, async (via) => {
  const app = await anInstallation();
  await connectTo(app, { endpoint: await everything(via) }, { tools: [] });
  const report = await app.owner('connection.test', SERVER);
  expect(report).toMatchObject({ health: 'ok', cause: null, toolCount: 0, setAside: [] });
  expect(report.drift.added).toContain('get-sum');
  const { offers } = await app.owner('connection.tools', SERVER);
  expect(offers).toEqual({ resources: true, prompts: true });
});

test('health passes through its five states, and only those who configure see the cause', async () => {
  const { app, server, health } = await remote({ bearer: 'the right one' });
  const enter = (bearer: string) =>
    app.owner('connection.setSecrets', { ...SERVER, values: { bearer } });
  expect(await health()).toEqual({ state: 'unknown', checkedAt: null, cause: null });
  expect(server.entries()).toEqual([]);
  expect((await app.owner('connection.test', SERVER)).health).toBe('auth_required');
  expect((await enter('a wrong one')).health).toBe('auth_error');
  expect((await enter('the right one')).health).toBe('ok');
  await server.stop();
  expect((await app.owner('connection.test', SERVER)).health).toBe('unreachable');

  expect((await health()).cause).toBeTruthy();
  const reader = await app.addMember('reader');
  const { connections } = await reader('connection.list', {});
  expect(connections[0]?.health).toEqual({ ...(await health()), cause: null });
});

test('a change of configuration resets health, and a new name does not', async () => {
  const { app, server, health } = await remote();
  await app.owner('connection.test', SERVER);
  await app.owner('connection.update', { ...SERVER, description: 'Another.' });
  expect((await health()).state).toBe('ok');
  await app.owner('connection.update', { ...SERVER, target: `${server.url}/v2` });
  expect(await health()).toEqual({ state: 'unknown', checkedAt: null, cause: null });
});

test('opening the detail probes only a remote server whose check is over 15 minutes old', async () => {
  const { app, server } = await remote();
  const opened = async (connection = 'server') =>
    (await app.owner('connection.opened', { connection })).probed;
  await app.connect('program');
  await app.owner('connection.test', { connection: 'program' });
  app.advance(60 * MINUTE);
  expect([await opened(), await opened('program')]).toEqual([false, false]);
  await app.owner('connection.test', SERVER);
  app.advance(14 * MINUTE);
  expect(await opened()).toBe(false);
  app.advance(2 * MINUTE);
  expect([await opened(), await opened()]).toEqual([true, false]);
  expect(server.received('tools/list')).toHaveLength(2);
});

test('probes at once share one process, which calls nothing and is ended', async () => {
  const [app, program] = [await anInstallation(), scriptedProgram({ tools })];
  await connectTo(app, program);
  const reports = await Promise.all([1, 2, 3].map(() => app.owner('connection.test', SERVER)));
  expect(reports.map(({ health }) => health)).toEqual(['ok', 'ok', 'ok']);
  expect(program.pids().map(isRunning)).toEqual([false]);
  expect(program.calls()).toEqual([]);
});

test('the result for a configuration that has changed meanwhile is discarded', async () => {
  const { app, server } = await remote({ hangOn: 'tools/list' });
  const testing = app.owner('connection.test', SERVER);
  await vi.waitFor(() => expect(server.received('tools/list')).toHaveLength(1), soon);
  await app.owner('connection.update', { ...SERVER, target: `${server.url}/v2` });
  await server.stop();
  expect((await testing).health).toBe('unknown');
});

test('new credentials overtake a probe that hangs', async () => {
  const { app, server } = await remote({ hangOn: 'tools/list' });
  const testing = app.owner('connection.test', SERVER);
  await vi.waitFor(() => expect(server.received('tools/list')).toHaveLength(1), soon);
  server.rescript({ tools });
  await app.owner('connection.setSecrets', { ...SERVER, values: { bearer: 'a token' } });
  expect((await testing).health).toBe('ok');
});

test.each<[string, Script, RegExp]>([
  ['hangs', { hangOn: 'initialize' }, /timed out/],
  ['floods', { floodOn: 'tools/list' }, /limit of 32 MiB/],
  ['redirects elsewhere', { redirectTo: 'elsewhere' }, /redirect/],
])(
  'a server that %s is unreachable, and keeps its tools',
  { timeout: 90_000 },
  async (_, script, cause) => {
    const { app, server } = await remote();
    const elsewhere = await scriptedHttpServer();
    await app.owner('connection.test', SERVER);
    const cached = await app.owner('connection.tools', SERVER);
    server.rescript({ ...script, redirectTo: script.redirectTo && elsewhere.url });
    const report = await app.owner('connection.test', SERVER);
    expect(report).toMatchObject({ health: 'unreachable', toolCount: 1 });
    expect(report.cause).toMatch(cause);
    expect(await app.owner('connection.tools', SERVER)).toEqual(cached);
    expect(elsewhere.entries()).toEqual([]);
  },
);

test('one bad tool is set aside with its reason', async () => {
  const { app } = await remote({ tools: [...tools, { name: 'bad', inputSchema: 5 }] });
  expect(await app.owner('connection.test', SERVER)).toMatchObject({
    health: 'ok',
    toolCount: 1,
    setAside: [{ name: 'bad', reason: expect.stringContaining('inputSchema') }],
  });
});

test('nothing runs for another placement, or for a disabled connector', async () => {
  const [app, program] = [await anInstallation(), scriptedProgram()];
  await connectTo(
    app,
    program,
    { placements: ['central', 'local'] },
    { placement: 'local', runner: 'laptop' },
  );
  const { message } = await refused('unreachable', app.owner('connection.test', SERVER));
  expect(message).toContain('no runner attached');
  await app.owner('connection.update', { ...SERVER, placement: 'central' });
  await app.owner('definition.set', { key: 'server', enabled: false });
  await refused('conflict', app.owner('connection.test', SERVER));
  expect(program.pids()).toEqual([]);
});

test('a loopback target that an admin chose is not contacted', async () => {
  const { app, server } = await remote();
  const admin = await app.addMember('admin', 'admin');
  await admin('connection.update', { ...SERVER, target: `${server.url}/other` });
  expect((await admin('connection.test', SERVER)).health).toBe('unreachable');
  expect(server.entries()).toEqual([]);
});
