import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ROOT } from '../tools.js';
import { userEnvironment } from './install.ts';

const SERVER = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const PASSWORD = 'a throwaway password';
const PATIENCE_MS = 60_000;

interface Installed {
  command: string;
  cwd: string;
  env: Record<string, string>;
}

/** From an empty data folder to a tool call, through nothing but the installed `braincat`. */
export async function runMainJob(command: string, scratch: string): Promise<void> {
  const env = {
    ...userEnvironment(),
    BRAINCAT_HOME: join(scratch, 'data'),
    BRAINCAT_KEYCHAIN: 'off',
    BRAINCAT_PASSPHRASE: PASSWORD,
  };
  const installed = { command, cwd: scratch, env };
  const token = grantEcho(installed);

  const service = spawn(command, ['serve', '--port', '0'], {
    cwd: scratch,
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = once(service, 'exit');
  try {
    await loadPages(await servedUrl(installed));
    await callEcho(installed, token);
  } finally {
    service.kill();
    await ended;
  }
}

function run<Reply>({ command, cwd, env }: Installed, line: string, ...more: string[]): Reply {
  const args = [...line.split(' '), ...more];
  const options = { cwd, env, input: PASSWORD, timeout: PATIENCE_MS, encoding: 'utf8' } as const;
  return JSON.parse(execFileSync(command, ['--json', ...args], options)) as Reply;
}

/** Gives the token of a device that may call a real server's tools. */
function grantEcho(installed: Installed): string {
  run(installed, 'init --owner owner --brain main --password-stdin');
  const manifest = run(installed, 'manifest capture --key sample --', process.execPath, SERVER);
  writeFileSync(join(installed.cwd, 'sample.json'), JSON.stringify(manifest));
  run(installed, 'definition import sample.json');
  run(installed, 'connection add sample --definition sample');
  run(installed, 'connection policy sample --default never');
  run(installed, 'profile create tools --connection sample');
  run(installed, 'grant set tools --user owner --use');

  const { tools } = run<{ tools: { name: string }[] }>(installed, 'discover tools');
  assert.ok(
    tools.some(({ name }) => name === 'echo'),
    'Discovery did not find the tool.',
  );
  return run<{ token: string }>(installed, 'device create laptop').token;
}

async function servedUrl(installed: Installed): Promise<string> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const { url } = run<{ url?: string }>(installed, 'status');
    if (url) return url;
    await sleep(200);
  }
  throw new Error('"braincat serve" did not start.');
}

async function loadPages(url: string): Promise<void> {
  const page = await (await fetch(url)).text();
  const assets = page.match(/assets\/[\w.-]+/g) ?? [];
  assert.ok(assets.length > 0, `The first page loads no script: ${page}`);
  for (const asset of assets) {
    const response = await fetch(new URL(asset, url));
    await response.arrayBuffer();
    assert.equal(response.status, 200, `${asset} is not served.`);
  }
}

async function callEcho({ command, cwd, env }: Installed, token: string): Promise<void> {
  const client = new Client({ name: 'package-test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command,
      args: ['mcp', '--profile', 'tools'],
      cwd,
      env: { ...env, BRAINCAT_DEVICE_TOKEN: token },
    }),
  );
  try {
    const { tools } = await client.listTools();
    const echo = tools.find(({ name }) => name.endsWith('echo'));
    assert.ok(echo, 'The gateway does not offer the tool.');
    const { content } = await client.callTool({ name: echo.name, arguments: { message: 'hello' } });
    assert.deepEqual(content, [{ type: 'text', text: 'Echo: hello' }]);
  } finally {
    await client.close();
  }
}
