import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { storeDeviceToken } from '#electron/folder/device-tokens.ts';
import { findRunning, readAnnouncement } from '#electron/folder/announcement.ts';
import { ownFolder } from '#electron/folder/own.ts';
import { BRAINCAT, BuiltCli } from '#fixtures/cli.ts';
import { connectTo } from '#fixtures/connect.ts';
import { anInstallation } from '#fixtures/installation.ts';
import { aHost, bridgeTo, eventually, serveInProcess, textOf } from '#fixtures/mcp-clients.ts';
import { aTool, type Script } from '#fixtures/servers/script.ts';
import { isRunning, scriptedProgram } from '#fixtures/servers/scripted.ts';

const TOOLS = ['echo', 'hang', 'large'].map((name) => aTool(name));
const lineOf = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const callOf = (id: number, name: string, input = {}) =>
  lineOf({ id, method: 'tools/call', params: { name, arguments: input } });

/** A data folder that nobody owns. A service that a bridge starts there ends with the test. */
async function aFolder(script: Script = {}) {
  const app = await anInstallation();
  const server = scriptedProgram({ tools: TOOLS, ...script });
  await connectTo(app, server, { tools: TOOLS });
  await app.usableProfile('all', ['server']);
  const { token } = await app.addDevice();
  await app.close();
  const { home } = app;
  onTestFinished(async () => {
    const pid = readAnnouncement(home)?.pid;
    if (pid === undefined || pid === process.pid) return;
    process.kill(pid, 'SIGKILL');
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });
  const bridge = (env = {}) => bridgeTo(home, token, ['--profile', 'all'], env);
  return { app, home, token, server, bridge, cli: new BuiltCli(home) };
}

test('two bridges start one service, which gives way to the app without ending their sessions', async () => {
  const { home, server, bridge } = await aFolder();
  const hosts = await Promise.all([aHost(bridge()), aHost(bridge())]);
  for (const host of hosts) expect(textOf(await host.call('server__echo'))).toBe('{}');
  expect(server.pids()).toHaveLength(1);
  const background = (await findRunning(home))!;
  expect(background.role).toBe('background');

  const desktop = await ownFolder({ home, role: 'desktop' });
  onTestFinished(() => desktop.stop());
  await eventually(() => expect([background.pid, ...server.pids()].filter(isRunning)).toEqual([]));
  for (const host of hosts) expect(textOf(await host.call('server__echo'))).toBe('{}');
  expect(await findRunning(home)).toMatchObject({ role: 'desktop' });
});

test('after SIGKILL nothing runs on, a call in flight is not repeated, and the session goes on', async () => {
  const { home, server, bridge } = await aFolder({ grandchild: true });
  const host = await aHost(bridge());
  const inFlight = host.call('server__hang');
  await eventually(() => expect(server.calls()).toHaveLength(1));
  const started = [...server.pids(), ...server.grandchildren()];
  expect(started).toHaveLength(2);
  process.kill((await findRunning(home))!.pid, 'SIGKILL');

  const result = await inFlight;
  expect([result.isError, textOf(result)]).toEqual([
    true,
    expect.stringContaining('outcome is unknown'),
  ]);
  await eventually(() => expect(started.filter(isRunning)).toEqual([]));
  expect(await findRunning(home), 'only a request starts it again').toBeNull();
  expect(textOf(await host.call('server__echo'))).toBe('{}');
  expect(server.calls().map((call) => call?.name)).toEqual(['hang', 'echo']);
  expect(host.onChange).not.toHaveBeenCalled();
});

test.each(['SDK 1', 'SDK 2 in 2026'] as const)(
  '%s hears of a change made while the service was down',
  async (kind) => {
    const folder = await aFolder();
    const before = await folder.app.restart();
    const { stop } = await serveInProcess(before);
    const host = await aHost(folder.bridge(), kind);
    expect(await host.names()).toHaveLength(TOOLS.length);
    await stop();
    const after = await before.restart();
    await after.grant('all', 'owner');
    await serveInProcess(after);
    await eventually(() => expect(host.onChange).toHaveBeenCalledOnce());
    expect(await host.names()).toEqual([]);
  },
);

/** Records how it was started, and then serves as the app would. */
function installDesktop(home: string): string {
  const [script, record] = [join(home, 'app.mjs'), join(home, 'started.json')];
  writeFileSync(
    script,
    `import { writeFileSync } from 'node:fs';
     writeFileSync(${JSON.stringify(record)}, JSON.stringify([process.argv[2], process.env.BRAINCAT_DEVICE_TOKEN]));
     process.argv.splice(2, 1, 'serve', '--port', '0');
     await import(${JSON.stringify(BRAINCAT)});`,
  );
  writeFileSync(
    join(home, 'desktop.json'),
    JSON.stringify({ command: process.execPath, args: [script] }),
  );
  return record;
}

test("with a display, the desktop app is started hidden, and without the device's token", async () => {
  const { home, bridge } = await aFolder();
  const record = installDesktop(home);
  await aHost(bridge({ DISPLAY: ':0' }));
  expect(JSON.parse(readFileSync(record, 'utf8'))).toEqual(['--hidden', null]);
  expect(await findRunning(home)).toMatchObject({ role: 'serve' });
});

test('without a display it is not, and a foreground serve takes over', async () => {
  const { home, bridge, cli } = await aFolder();
  const record = installDesktop(home);
  const host = await aHost(bridge({ SSH_CONNECTION: 'remote' }));
  expect(existsSync(record)).toBe(false);
  const { pid } = await cli.serve();
  expect(await host.names()).toHaveLength(TOOLS.length);
  expect(await findRunning(home)).toMatchObject({ pid });
});

test('a desktop app that is gone is passed over', async () => {
  const { home, bridge } = await aFolder();
  writeFileSync(
    join(home, 'desktop.json'),
    JSON.stringify({ command: join(home, 'gone'), args: [] }),
  );
  await aHost(bridge({ DISPLAY: ':0' }));
  expect(await findRunning(home)).toMatchObject({ role: 'background' });
});

test('it writes only MCP, carries 30 MB, and ends with its input', async () => {
  const { app, home, token } = await aFolder();
  await serveInProcess(await app.restart());
  storeDeviceToken(home, 'Laptop', token);
  const child = spawn(
    process.execPath,
    [BRAINCAT, 'mcp', '--profile', 'all', '--device', 'laptop'],
    { env: { BRAINCAT_HOME: home } },
  );
  onTestFinished(() => void child.kill());
  const answers: object[] = [];
  createInterface(child.stdout).on('line', (line) => answers.push(JSON.parse(line)));
  child.stdin.write(
    `junk\r\n\n${callOf(1, 'server__large', { bytes: 30e6 })}${callOf(2, 'server__hang')}`,
  );
  await eventually(() => expect(answers).toHaveLength(2));
  expect(answers[0]).toMatchObject({ id: null, error: { code: -32700 } });
  expect(textOf((answers[1] as { result: object }).result).length).toBeGreaterThan(29e6);
  child.stdin.end();
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(answers).toHaveLength(2);
});

test('without a token, or with no data folder, it says what to do and starts nothing', async () => {
  const cli = new BuiltCli();
  const args = ['mcp', '--profile', 'all'];
  expect(await cli.run(args)).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('BRAINCAT_DEVICE_TOKEN'),
  });
  const way = bridgeTo(cli.home, 'token', ['--profile', 'all']);
  const child = spawn(way.command, way.args, { env: way.env });
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual([
    expect.stringContaining('braincat init'),
    [1, null],
  ]);
  expect(existsSync(cli.home)).toBe(false);
});
