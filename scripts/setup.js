import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashSources, isInstalled } from './freshness.js';
import { node, ROOT, step, toolPath } from './tools.js';

const BUILT_FROM = join(ROOT, 'out/.sources');

/**
 * Standard output belongs to the task that set-up precedes.
 *
 * @type {import('node:child_process').SpawnOptions}
 */
const TO_STDERR = { stdio: ['ignore', 2, 2] };

/** @returns {Promise<void>} */
export async function setup() {
  await install();
  const isBuilt = existsSync(BUILT_FROM) && readFileSync(BUILT_FROM, 'utf8') === hashSources(ROOT);
  if (!isBuilt) await build();
}

/** @returns {Promise<void>} */
export async function install() {
  if (isInstalled(ROOT)) return;
  console.error('Installing dependencies…');
  // Both native modules ship their binaries, so no package needs to run code to be installed.
  // That also keeps `prepare`, which leads here, from running again.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  // Under `prepare`, the flags of the npm command that is running would be inherited.
  args.push('--global=false', '--location=project', '--dry-run=false');
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) await node([npm, ...args], TO_STDERR);
  else await step('npm', args, { ...TO_STDERR, shell: process.platform === 'win32' });
}

/** @returns {Promise<void>} */
export async function build() {
  console.error('Building…');
  // Hashed first, so that an edit made during the build still counts as a change.
  const sources = hashSources(ROOT);
  rmSync(BUILT_FROM, { force: true });
  await node([toolPath('electron-vite'), 'build', '--logLevel', 'warn'], TO_STDERR);
  writeFileSync(BUILT_FROM, sources);
}
