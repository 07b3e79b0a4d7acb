import { chmodSync, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { anInstalledCli, BuiltCli } from '#fixtures/cli.ts';
import { refused } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { findRunning } from './announcement.ts';
import { ownFolder, type OwnOptions } from './own.ts';

const modeOf = (path: string) => statSync(path).mode & 0o777;

async function own(options: OwnOptions) {
  const owned = await ownFolder(options);
  onTestFinished(() => owned.stop());
  return owned;
}

test.each([
  ['short', 'data'],
  ['too long for a socket', 'd'.repeat(120)],
])('the socket and the token are private where the path is %s', async (_, name) => {
  const home = join(scratchFolder(), name);
  const { socket } = await own({ home, role: 'serve' });
  expect([socket, join(home, 'service.json')].map(modeOf)).toEqual([0o600, 0o600]);
  expect([dirname(socket), home].map(modeOf)).toEqual([0o700, 0o700]);
  expect(await findRunning(home)).toMatchObject({ socket });
});

test('an announcement is not trusted where another user could have written it', async () => {
  const home = scratchFolder();
  const { socket } = await own({ home, role: 'serve' });
  chmodSync(home, 0o777);
  expect(await findRunning(home)).toBeNull();
  chmodSync(home, 0o755);
  expect(await findRunning(home)).toMatchObject({ socket });
});

test('a folder that is meant for everyone is refused', async () => {
  const home = scratchFolder();
  chmodSync(home, 0o1777);
  await refused('forbidden', ownFolder({ home, role: 'command' }));
});

test('a second service is refused, and told who holds the folder', async () => {
  const home = scratchFolder();
  await own({ home, role: 'serve' });
  const refusal = await refused('conflict', ownFolder({ home, role: 'desktop' }));
  expect(refusal.message).toContain(`pid ${process.pid}`);
});

test('a service waits for a command', async () => {
  const home = scratchFolder();
  const command = await own({ home, role: 'command' });
  const waiting = own({ home, role: 'serve' });
  expect(await findRunning(home)).toBeNull();
  await command.stop();
  await waiting;
  expect(await findRunning(home)).toMatchObject({ role: 'serve' });
});

test('a port in use is named, and leaves the folder free', async () => {
  const { url } = await own({ home: scratchFolder(), role: 'serve', port: 0 });
  const home = scratchFolder();
  const port = Number(new URL(url!).port);
  const refusal = await refused('conflict', ownFolder({ home, role: 'serve', port }));
  expect(refusal.message).toContain('--port');
  await own({ home, role: 'command' });
});

test('commands that start together with a service all take effect', async () => {
  const cli = await anInstalledCli();
  const names = ['a', 'b', 'c', 'd'];
  await Promise.all([cli.serve(), ...names.map((name) => cli.json(['environment', 'add', name]))]);
  expect((await cli.json(['environment', 'list'])).environments).toHaveLength(names.length);
});

test('a crash frees the folder and loses nothing', async () => {
  const cli = await anInstalledCli();
  const serving = await cli.serve();
  await cli.json(['environment', 'add', 'staging']);
  await serving.stop('SIGKILL');
  expect(await cli.json(['status'])).toMatchObject({ running: false });
  const { pid } = await cli.serve();
  expect(await cli.json(['status'])).toMatchObject({ running: true, pid });
  expect((await cli.json(['environment', 'list'])).environments).toHaveLength(1);
});

test.each(['SIGINT', 'SIGTERM'] as const)('serve stops cleanly on %s', async (signal) => {
  const cli = new BuiltCli();
  const { url, setupUrl, socket, stop } = await cli.serve();
  expect(setupUrl).toContain(`${url}/#setup=`);
  expect(await stop(signal)).toMatchObject({ status: 0, stderr: '' });
  expect([socket, join(cli.home, 'service.json')].filter(existsSync)).toEqual([]);
});
