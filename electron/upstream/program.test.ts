import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { anUpstream, failureOf } from '#fixtures/servers/endpoints.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { isRunning, scriptedProgram } from '#fixtures/servers/scripted.ts';

const patient = { timeoutMs: 30_000 };
const soon = { timeout: 40_000, interval: 200 };

afterEach(() => void vi.unstubAllEnvs());

async function expectGone(program: ReturnType<typeof scriptedProgram>) {
  const pids = [...program.pids(), ...program.grandchildren()];
  expect(pids).toHaveLength(2);
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), soon);
}

test.each([{ onProbe: 'exit' }, { onProbe: 'ignore' }, { modern: true }, { junk: true }] as const)(
  'a program with %o is started once, and ended by a one-shot listing',
  async (script) => {
    const program = scriptedProgram(script);
    expect((await anUpstream().listTools(program.endpoint)).tools).toHaveLength(10);
    expect(program.pids().map(isRunning)).toEqual([false]);
  },
);

test('a program gets the login PATH and what was declared, and none of our variables', async () => {
  const folder = scratchFolder();
  const shell = `#!/bin/sh\necho Welcome\nPATH="${folder}:$PATH" exec /bin/sh -c "$2"\n`;
  writeFileSync(join(folder, 'login shell'), shell, { mode: 0o755 });
  vi.stubEnv('SHELL', join(folder, 'login shell'));
  vi.stubEnv('BRAINCAT_PASSPHRASE', 'not for programs');
  const upstream = anUpstream();
  expect(await upstream.resolveCommand('login shell')).toBe(join(folder, 'login shell'));
  expect(await upstream.resolveCommand('./login shell', folder)).toBe(join(folder, 'login shell'));

  const { endpoint } = scriptedProgram();
  endpoint.arguments.push('a b', '$HOME');
  const session = await upstream.open({ ...endpoint, environment: { MODE: 'quiet' } });
  const { content } = await session.callTool(aTool('environment'), {}, patient);
  const { env, argv } = JSON.parse(content[0].text);
  expect(argv).toEqual(['a b', '$HOME']);
  expect(env.MODE).toBe('quiet');
  expect(env.PATH.split(':')[0]).toBe(folder);
  expect(env).not.toHaveProperty('BRAINCAT_PASSPHRASE');
});

test('a program that cannot start says why', async () => {
  const upstream = anUpstream();
  const { endpoint, folder } = scriptedProgram();
  const why = async (fields: object) =>
    (await failureOf(upstream.open({ ...endpoint, ...fields }))).message;
  expect(await why({ command: join(folder, 'absent') })).toContain('was not found');
  expect(await why({ command: join(folder, 'script.json') })).toContain('not executable');
  expect(await why({ cwd: join(folder, 'absent') })).toContain('working folder');
  expect(await why({ environment: { KEY: 'planted\0value' } })).not.toContain('planted');
});

test('an exit is reported with a bounded, redacted tail of stderr', async () => {
  const noise = 'planted-value\n'.repeat(20_000);
  const stderr = `${noise}\u001b[31mGET https://example.test/x?key=other failed\u001b[0m`;
  const { endpoint } = scriptedProgram({ stderr, exitAtStart: 7 });
  const { message } = await failureOf(
    anUpstream().open({ ...endpoint, secrets: ['planted-value'] }),
  );
  expect(message).toMatch(/^The program exited with status 7/);
  expect(message).toMatch(/\[redacted\]\nGET https:\/\/example.test\/x\?… failed$/);
  expect(message).not.toMatch(/planted|value|other/);
  expect(message.length).toBeLessThan(1200);
});

test('a crash is announced once, and takes the grandchild with it', async () => {
  const program = scriptedProgram({ grandchild: true });
  const onClosed = vi.fn();
  const session = await anUpstream().open(program.endpoint, { onClosed });
  expect([session.pid]).toEqual(program.pids());
  const failure = await failureOf(session.callTool(aTool('crash'), {}, patient));
  expect(failure.message).toContain('The server crashed.');
  expect(session.stderr()).toBe('The server crashed.');
  expect(onClosed).toHaveBeenCalledOnce();
  await expectGone(program);
});

test('closing ends a program that is still being greeted', async () => {
  const program = scriptedProgram({ grandchild: true, hangOn: 'initialize' });
  const upstream = anUpstream();
  const opening = failureOf(upstream.open(program.endpoint));
  await vi.waitFor(() => expect(program.received('initialize')).toHaveLength(1), soon);
  await upstream.close();
  expect((await opening).fault).toBe('closed');
  await expectGone(program);
  expect((await failureOf(upstream.open(program.endpoint))).fault).toBe('closed');
});

test('a program that never answers times out', async () => {
  const { endpoint } = scriptedProgram({ hangOn: 'initialize' });
  const failure = await failureOf(anUpstream().open(endpoint, { timeoutMs: 50 }));
  expect(failure.message).toContain('timed out');
});

test('nothing outlives a service that is killed', async () => {
  const program = scriptedProgram({ grandchild: true });
  const opener = join(import.meta.dirname, '../../fixtures/servers/opener.ts');
  const service = spawn(process.execPath, [opener, JSON.stringify(program.endpoint)], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  onTestFinished(() => void service.kill('SIGKILL'));
  await vi.waitFor(() => expect(program.received('initialize')).toHaveLength(1), soon);
  expect(program.grandchildren().map(isRunning)).toEqual([true]);
  service.kill('SIGKILL');
  await expectGone(program);
});
