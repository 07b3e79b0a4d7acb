import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exitLike, runChild } from '../bin/child.js';
import { ROOT, toolPath } from './tools.js';

const ELECTRON = join(ROOT, 'node_modules/electron');

/**
 * Opens the desktop app or, where that cannot be, serves the same app to a browser.
 *
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function start(args) {
  if (!hasDisplay()) return serve('There is no display', args);
  const electron = installedElectron() ?? downloadElectron();
  if (!electron) return serve('Electron could not be downloaded', args);
  if (process.getuid?.() === 0) return serve('Electron has no sandbox as root', args);

  // An editor built on Electron can leave this set in its terminal.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  exitLike(await runChild(electron, [ROOT, ...args], { env }));
}

/**
 * Serves in this process, so that whatever stops the task stops the service.
 *
 * @param {string} reason
 * @param {string[]} args
 * @returns {Promise<void>}
 */
async function serve(reason, args) {
  console.error(`${reason}, so this runs "braincat serve" instead: open its address in a browser.`);
  process.argv = [process.execPath, join(ROOT, 'bin/braincat.js'), 'serve', ...args];
  await import(new URL('../out/main/cli.js', import.meta.url).href);
}

/** @returns {boolean} */
function hasDisplay() {
  if (process.platform !== 'linux') return true;
  return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** @returns {string | null} */
function installedElectron() {
  const pointer = join(ELECTRON, 'path.txt');
  if (!existsSync(pointer)) return null;
  const executable = join(ELECTRON, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(executable) ? executable : null;
}

/** @returns {string | null} */
function downloadElectron() {
  // Its progress bar goes to standard output; its failure is a stack trace, which is left out.
  const installer = toolPath('electron', 'install-electron');
  spawnSync(process.execPath, [installer], { stdio: ['ignore', 2, 'ignore'] });
  return installedElectron();
}
