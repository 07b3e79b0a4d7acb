import { expect, test } from 'vitest';
import { connectTo, manifestFor, SERVER } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aTool, type Script } from '#fixtures/servers/script.ts';
import { isRunning, scriptedHttpServer, scriptedProgram } from '#fixtures/servers/scripted.ts';
import type { Client } from '#shared/client.ts';
import { MINUTE_MS } from './settings.ts';

const tools = ['echo', 'crash', 'hang', 'large', 'announce'].map((name) => aTool(name));
const PATIENT = { timeout: 20_000 };

function use(client: Client, tool = 'server__echo', input = {}, profile = 'all') {
  return client('tools.call', { profiles: [profile], name: tool, arguments: input });
}

async function serversOf(client: Client) {
  return (await client('activity.servers', {})).servers;
}

async function supervised(script: Script = {}, manifest = {}) {
  const app = await anInstallation();
  const program = scriptedProgram({ tools, ...script });
  await connectTo(app, program, { tools, ...manifest });
  await app.usableProfile('all', ['server']);
  const running = () => program.pids().filter(isRunning);
  async function member(name: string) {
    const client = await app.addMember(name);
    await app.grant('all', name, 'use');
    return client;
  }
  const allEnd = () => expect.poll(running, PATIENT).toEqual([]);
  return { app, program, running, member, allEnd };
}

test('racing callers start one server, which each account has to itself', async () => {
  const { app, program, running, member } = await supervised();
  const reader = await member('reader');
  await app.owner('tools.list', { profiles: ['all'] });
  expect(program.pids()).toEqual([]);
  await Promise.all(Array.from({ length: 12 }, () => use(app.owner)));
  expect(program.pids()).toHaveLength(1);
  expect(program.received('tools/list')).toHaveLength(1);
  await use(reader);
  expect(running()).toHaveLength(2);

  const [owners, readers] = await serversOf(app.owner);
  expect(owners).toMatchObject({ state: 'running', calls: 12, inFlight: 0, mayReadOutput: true });
  expect(await serversOf(reader)).toMatchObject([{ id: readers!.id, mayReadOutput: false }]);
  await refused('forbidden', reader('activity.output', { server: readers!.id }));
  await refused('not_found', reader('activity.stop', { server: owners!.id }));
  await reader('activity.stop', { server: readers!.id });
  expect(running()).toEqual([owners!.pid]);
});

test('a personal server is hidden from the admins of its person’s Brain', async () => {
  const app = await anInstallation();
  const admin = await app.addMember('admin', 'admin');
  await connectTo(app, await scriptedHttpServer({ tools }), { tools }, { personal: true });
  await use(app.owner, 'server__echo', {}, 'personal');
  const [server] = await serversOf(app.owner);
  expect(server).toMatchObject({ personal: true, mayReadOutput: true });
  expect(await serversOf(admin)).toEqual([]);
  await refused('not_found', admin('activity.output', { server: server!.id }));
  expect((await admin('activity.log', {})).entries).toEqual([]);
});

test('a server stops when it is idle, but not during a call', async () => {
  const { app, program, allEnd } = await supervised();
  await use(app.owner);
  app.advance(9 * MINUTE_MS);
  expect(await serversOf(app.owner)).toHaveLength(1);
  await app.owner('activity.configure', { idleMinutes: 5 });
  await allEnd();

  const hanging = refused('unreachable', use(app.owner, 'server__hang'));
  await expect.poll(() => program.calls(), PATIENT).toHaveLength(2);
  app.advance(6 * MINUTE_MS);
  const [server] = await serversOf(app.owner);
  expect(server).toMatchObject({ state: 'running', inFlight: 1 });
  await app.owner('activity.stop', { server: server!.id });
  await hanging;
});

test('new credentials, a disabled account and a disabled or removed connection stop it', async () => {
  const environment = { TOKEN: { secret: 'TOKEN' } };
  const stderr = 'Signed in with first-secret-value\n';
  const { app, running, member, allEnd } = await supervised({ stderr }, { environment });
  const setToken = (TOKEN: string) =>
    app.owner('connection.setSecrets', { ...SERVER, values: { TOKEN } });
  await setToken('first-secret-value');
  await use(app.owner);
  const [server] = await serversOf(app.owner);
  const output = await app.owner('activity.output', { server: server!.id });
  expect(output.stderr).toContain('Signed in with');
  expect(output.stderr).not.toContain('first-secret-value');

  await app.owner('connection.update', { ...SERVER, description: 'Only its words changed.' });
  await use(app.owner);
  expect(running()).toEqual([server!.pid]);
  await setToken('second-secret-value');
  await allEnd();

  await use(await member('reader'));
  await app.owner('account.disable', { user: 'reader' });
  await allEnd();

  await use(app.owner);
  await app.owner('connection.update', { ...SERVER, enabled: false });
  await allEnd();

  await app.owner('connection.update', { ...SERVER, enabled: true });
  await use(app.owner);
  await app.owner('profile.remove', { profile: 'all' });
  await app.owner('connection.remove', SERVER);
  await allEnd();
});

test('a killed server is back on the next call, and a call in flight is not repeated', async () => {
  const { app, program, allEnd } = await supervised();
  await use(app.owner);
  process.kill(program.pids()[0]!, 'SIGKILL');
  await allEnd();
  await expect.poll(async () => (await serversOf(app.owner))[0]?.state, PATIENT).toBe('failed');
  expect(await use(app.owner)).toHaveProperty('result');

  await refused('unreachable', use(app.owner, 'server__crash'));
  expect((await app.owner('connection.get', SERVER)).health.state).toBe('unreachable');
  await use(app.owner);
  expect(program.calls().map((call) => call?.name)).toEqual(['echo', 'echo', 'crash', 'echo']);
  expect((await app.owner('connection.get', SERVER)).health.state).toBe('ok');
  const { entries } = await app.owner('activity.log', { tool: 'crash' });
  expect(entries).toMatchObject([{ outcome: 'unknown' }]);
  const [server] = await serversOf(app.owner);
  const { lastFailure } = await app.owner('activity.output', { server: server!.id });
  expect(lastFailure?.stderr).toContain('The server crashed.');
});

test('a server that keeps failing is started ever more rarely', async () => {
  const { app, program, member } = await supervised({ exitAtStart: 2, stderr: 'No database.' });
  const attempt = async (client = app.owner) => (await refused('unreachable', use(client))).message;
  for (let failures = 1; failures < 8; failures++) {
    expect(await attempt()).toContain('No database.');
    app.advance(MINUTE_MS);
  }
  await attempt();
  expect(await attempt()).toMatch(/failed 8 times in a row.*again in \d+ s/);
  expect(program.pids()).toHaveLength(8);
  const reader = await member('reader');
  for (let failures = 0; failures < 3; failures++) {
    expect(await attempt(reader)).not.toContain('No database.');
  }
  expect(await attempt(reader)).toMatch(/"server" exited.*again in \d+ s. Whoever configures/);

  program.rescript({ tools });
  app.advance(MINUTE_MS);
  expect(await use(app.owner)).toHaveProperty('result');
}, 60_000);

test('tools that changed are withheld, at the start and when the server announces it', async () => {
  const changed = (name: string) =>
    tools.map((tool) => (tool.name === name ? aTool(name, 'Does something else.') : tool));
  const { app, program } = await supervised({ tools: changed('large') });
  await expect(use(app.owner, 'server__large')).rejects.toThrow();
  program.rescript({ tools: changed('echo') });
  await use(app.owner, 'server__announce');
  await expect(use(app.owner)).rejects.toThrow();
  expect(program.calls().map((call) => call?.name)).toEqual(['announce']);
  expect((await app.owner('connection.get', SERVER)).driftCount).toBe(1);
});

test('junk, a hang, a 30 MB result and a server that never starts harm no other call', async () => {
  const { app, program } = await supervised({ junk: true });
  const stuck = scriptedProgram({ hangOn: 'initialize' });
  await app.connect('stuck', manifestFor(stuck.endpoint));
  await app.usableProfile('slow', ['stuck']);
  const waiting = [use(app.owner, 'stuck__echo', {}, 'slow'), use(app.owner, 'server__hang')];
  const ended = Promise.all(waiting.map((call) => refused('unreachable', call)));

  const [large, small] = await Promise.all([
    use(app.owner, 'server__large', { bytes: 30e6 }),
    use(app.owner, 'server__echo', { n: 1 }),
  ]);
  expect(JSON.stringify(large).length).toBeGreaterThan(29.9e6);
  expect(small).toEqual({ result: { content: [{ type: 'text', text: '{"n":1}' }] } });
  expect(program.pids()).toHaveLength(1);

  const servers = await serversOf(app.owner);
  expect(servers.map(({ state }) => state)).toEqual(['running', 'starting']);
  for (const { id } of servers) await app.owner('activity.stop', { server: id });
  await ended;
  expect(await serversOf(app.owner)).toEqual([]);
}, 60_000);

test('a remote server that forgot its session gets a new one, and stays healthy', async () => {
  const [app, server] = await Promise.all([anInstallation(), scriptedHttpServer({ tools })]);
  await connectTo(app, server, { tools });
  await app.usableProfile('all', ['server']);
  await use(app.owner);
  server.forgetSessions();
  await use(app.owner).catch(() => {});
  expect((await app.owner('connection.get', SERVER)).health.state).toBe('ok');
  expect(await use(app.owner)).toHaveProperty('result');
  expect(server.received('initialize')).toHaveLength(2);
});
