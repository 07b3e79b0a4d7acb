import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { isSupported } from './node.js';

const AS_NODE_20 = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.20.2'})`;

/** Installs the Node of this test run, and is as talkative as the real one can be. */
const MICROMAMBA = `#!/bin/sh
PATH=/usr/bin:/bin
echo install >> "$HOME/installs"
echo progress
while [ "$1" != --prefix ]; do shift; done
while [ "$(wc -l < "$HOME/installs")" -lt "\${RACERS:-1}" ]; do sleep 0.05; done
mkdir -p "$2/bin" && ln -s "${process.execPath}" "$2/bin/node"
exit "\${INSTALL_STATUS:-0}"
`;

const REPORT_PID = 'console.log(process.pid)';
const STAY = `setInterval(() => {}, 1000); console.error('ready')`;

function machine({ micromamba = true } = {}) {
  const home = fs.mkdtempSync(join(tmpdir(), 'braincat launch '));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  if (micromamba) fs.writeFileSync(join(home, 'micromamba'), MICROMAMBA, { mode: 0o755 });
  const cache = join(home, 'brain-catalogue');

  function launch(body: string, { old = true, args = [] as string[], env = {} } = {}) {
    const script = join(home, `${crypto.randomUUID()}.mjs`);
    fs.writeFileSync(
      script,
      `import { runOnSupportedNode } from '${new URL('launch.js', import.meta.url).href}';
       await runOnSupportedNode(async () => { ${body} });`,
    );
    const flags = old ? ['--import', AS_NODE_20] : [];
    const child = spawn(process.execPath, [...flags, script, ...args], {
      env: { HOME: home, PATH: home, XDG_CACHE_HOME: home, ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));

    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    // The pipes close only when the launcher and its child have both gone.
    const ended = Promise.all([text(child.stdout), once(child, 'close')]).then(
      ([stdout, [code, signal]]) => ({ stdout, stderr, code, signal }),
    );
    const ready = () => expect.poll(() => stderr, { timeout: 30_000 }).toContain('ready');
    return { child, ended, ready };
  }

  const installs = () => fs.readFileSync(join(home, 'installs'), 'utf8').trim().split('\n').length;
  return { launch, installs, cache };
}

it('knows which versions of Node are new enough', () => {
  expect(['22.19.0', '24.0.0', '26.1.0'].filter(isSupported)).toHaveLength(3);
  expect(['18.20.0', '20.20.2', '22.18.0', '23.1.0'].filter(isSupported)).toEqual([]);
});

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  it('stays in one process on a new Node', async () => {
    const { launch, cache } = machine();
    const { child, ended } = launch(REPORT_PID, { old: false });
    expect((await ended).stdout).toBe(`${child.pid}\n`);
    expect(fs.existsSync(cache)).toBe(false);
  });

  it('passes on arguments, input and exit status, and adds nothing to the output', async () => {
    const body = `console.log(process.argv.slice(2).join('|'), process.env.BRAINCAT_RELAUNCHED);
      process.stdin.pipe(process.stdout); process.exitCode = 3`;
    const { child, ended } = machine().launch(body, { args: ['a b', '--', '$HOME'] });
    child.stdin.end('input');
    expect(await ended).toMatchObject({ stdout: 'a b|--|$HOME undefined\ninput', code: 3 });
  });

  it('installs once, and again if the cache was cleaned', async () => {
    const { launch, installs, cache } = machine();
    await launch('').ended;
    expect(await launch('').ended).toMatchObject({ code: 0, stderr: '' });
    expect(installs()).toBe(1);

    fs.rmSync(fs.realpathSync(join(cache, 'node-24')), { recursive: true });
    expect(await launch('').ended).toMatchObject({ code: 0 });
    expect(installs()).toBe(2);
  });

  it('keeps one installation when several start at once', async () => {
    const { launch, cache } = machine();
    const racers = [1, 2, 3].map(() => launch('', { env: { RACERS: '3' } }).ended);
    expect((await Promise.all(racers)).map(({ code }) => code)).toEqual([0, 0, 0]);
    expect(fs.readdirSync(cache)).toEqual(['node-24', expect.stringMatching(/^node-24-/)]);
  });

  it.each([
    ['is missing', { micromamba: false }, {}],
    ['fails', {}, { INSTALL_STATUS: '1' }],
  ])('says what to install, and keeps nothing, if micromamba %s', async (_, options, env) => {
    const { launch, cache } = machine(options);
    const stderr = expect.stringContaining('cannot run on Node 20.20.2: install Node 24');
    expect(await launch(REPORT_PID, { env }).ended).toMatchObject({ code: 1, stdout: '', stderr });
    expect(fs.readdirSync(cache)).toEqual([]);
  });

  it.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)('forwards %s', async (signal) => {
    const body = `process.on('${signal}', () => process.exit(7)); ${STAY}`;
    const { child, ended, ready } = machine().launch(body);
    await ready();
    child.kill(signal);
    expect(await ended).toMatchObject({ code: 7 });
  });

  it('ends by the signal that ended its child', async () => {
    const { ended } = machine().launch(`process.kill(process.pid, 'SIGTERM'); ${STAY}`);
    expect(await ended).toMatchObject({ signal: 'SIGTERM' });
  });

  it('is not outlived when it is killed, even by a child that ignores SIGTERM', async () => {
    const body = `process.on('SIGTERM', () => console.log('asked to stop')); ${STAY}`;
    const { child, ended, ready } = machine().launch(body);
    await ready();
    child.kill('SIGKILL');
    expect(await ended).toMatchObject({ stdout: 'asked to stop\n' });
  });
});
