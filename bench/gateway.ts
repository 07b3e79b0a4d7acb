import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { spawnSync } from 'cross-spawn';
import envPaths from 'env-paths';

const HUB_VERSION = '4.2.1';
const FIGURES = join(import.meta.dirname, 'gateway-figures.ts');
const QUIET = '--disable-warning=ExperimentalWarning';

/** Arguments for `unshare`, to be followed by a command. */
const ONLY_LOOPBACK = [
  '--map-root-user',
  '--net',
  'sh',
  '-c',
  'ip link set lo up && exec "$@"',
  'sh',
];

/** The peer's program, from a cache outside the project. None of its install scripts run. */
function installedHub(): string | null {
  const prefix = join(envPaths('brain-catalogue', { suffix: '' }).cache, `mcp-hub-${HUB_VERSION}`);
  const program = join(prefix, 'node_modules/mcp-hub/dist/cli.js');
  if (!existsSync(program)) {
    const options = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefix', prefix];
    spawnSync('npm', ['install', ...options, `mcp-hub@${HUB_VERSION}`], { stdio: 'ignore' });
  }
  return existsSync(program) ? program : null;
}

/** mcp-hub listens on every interface and dials out, so the whole run is kept off the network. */
function command(): [string, string[]] {
  const canIsolate = spawnSync('unshare', [...ONLY_LOOPBACK, 'true']).status === 0;
  const hub = canIsolate && installedHub();
  if (hub) return ['unshare', [...ONLY_LOOPBACK, process.execPath, QUIET, FIGURES, hub]];
  const reason = canIsolate
    ? 'npm could not install it'
    : 'no network namespace can be made here ("unshare" and "ip" on Linux)';
  console.log(`  mcp-hub ${HUB_VERSION} is skipped: ${reason}.`);
  return [process.execPath, [QUIET, FIGURES]];
}

export async function benchGateway(): Promise<void> {
  const [program, args] = command();
  const { status } = spawnSync(program, args, { stdio: 'inherit' });
  if (status !== 0) throw new Error('The gateway suite failed.');
}
