import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, type Page } from '@playwright/test';

const ROOT = join(import.meta.dirname, '../..');

/** What runs the service: `braincat serve`, or the desktop app with its window. */
export interface Host {
  url: string | null;
  setupLink: string | null;
  window: Page | null;
  stop(): Promise<void>;
}

/** Importing `electron` would download a missing binary, so this only looks. */
export function electronBinary(): string | null {
  const folder = join(ROOT, 'node_modules/electron');
  const pointer = join(folder, 'path.txt');
  return existsSync(pointer) ? join(folder, 'dist', readFileSync(pointer, 'utf8')) : null;
}

export async function startServe(
  env: Record<string, string>,
  args = ['--port', '0'],
): Promise<Host> {
  const child = spawn(
    process.execPath,
    [join(ROOT, 'out/main/cli.js'), 'serve', ...args, '--json'],
    { env, stdio: ['ignore', 'pipe', 'inherit'] },
  );
  const exited = once(child, 'exit');
  let output = '';
  for await (const line of createInterface(child.stdout)) {
    output += line;
    // The value ends with the first brace that is not indented.
    if (/^(\{.*)?\}$/.test(line)) break;
  }
  const { url, setupUrl } = JSON.parse(output || '{}');
  if (!url) throw new Error(`"braincat serve" did not start. Run "npm run setup". ${output}`);

  async function stop() {
    child.kill();
    await exited;
  }
  return { url, setupLink: setupUrl, window: null, stop };
}

export async function startDesktop(
  executablePath: string,
  env: Record<string, string>,
): Promise<Host> {
  const args = [ROOT, `--user-data-dir=${env.BRAINCAT_HOME}/window`];
  const app = await _electron.launch({ executablePath, args, env });
  return { url: null, setupLink: null, window: await app.firstWindow(), stop: () => app.close() };
}
