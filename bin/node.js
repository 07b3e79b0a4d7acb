import { existsSync, lstatSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { exitLike, runChild } from './child.js';

const EXECUTABLE = process.platform === 'win32' ? 'node.exe' : 'bin/node';
const REMOVE = { recursive: true, force: true };

/**
 * The same range as `engines` in package.json.
 *
 * @param {string} version
 * @returns {boolean}
 */
export function isSupported(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major >= 24 || (major === 22 && minor >= 19);
}

/**
 * The path of Node 24 in the user's cache, fetched on first use. Null if it is not to be had.
 *
 * @returns {Promise<string | null>}
 */
export async function cachedNode() {
  const cache = join(cacheFolder(), 'brain-catalogue');
  const link = join(cache, 'node-24');
  const node = join(link, EXECUTABLE);
  if (existsSync(node)) return node;

  try {
    // What is left of an installation that a cache cleaner has been through.
    if (lstatSync(link, { throwIfNoEntry: false }) && !existsSync(node)) rmSync(link, REMOVE);
    mkdirSync(cache, { recursive: true });
    await install(mkdtempSync(`${link}-`), link);
  } catch {
    // No micromamba, a read-only cache or a lost race: what is on disk now decides.
  }
  return existsSync(node) ? node : null;
}

/**
 * Installs into a folder of this process's own, then publishes it by making `link`. That step is
 * atomic, so of several launchers one wins, and none ever sees half an installation.
 *
 * @param {string} folder
 * @param {string} link
 * @returns {Promise<void>}
 */
async function install(folder, link) {
  const prefix = join(folder, 'node');
  const downloads = join(folder, 'downloads');
  const source = ['--override-channels', '--channel', 'conda-forge', 'nodejs=24'];
  let published = false;
  let ending;
  try {
    ending = await runChild(
      'micromamba',
      ['create', '--yes', '--quiet', '--root-prefix', downloads, '--prefix', prefix, ...source],
      { stdio: ['ignore', 2, 2], env: { ...process.env, CONDA_PKGS_DIRS: downloads } },
    );
    if (ending.code === 0) {
      symlinkSync(prefix, link, 'junction');
      published = true;
    }
  } finally {
    rmSync(published ? downloads : folder, REMOVE);
  }
  if (ending.signal) exitLike(ending);
}

/** @returns {string} */
function cacheFolder() {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return process.env.LOCALAPPDATA ?? join(homedir(), '.cache');
}
