import { cpSync, existsSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readPackages } from './freshness.js';

/**
 * To install from Git, npm runs `npm install` in a temporary clone, packs the clone and unpacks
 * that. Under `--global`, the inner install is global too: it replaces the package's folder with a
 * link to the clone, so npm reports success and leaves a link to nothing. This puts the folder
 * back, with its dependencies, just before npm unpacks into it.
 *
 * @param {string} root
 * @param {NodeJS.ProcessEnv} env
 * @returns {void}
 */
export function mendGlobalGitInstall(root, env) {
  const prefix = env.npm_config_global_prefix;
  const isInnerInstall = Boolean(env._PACOTE_NO_PREPARE_);
  if (!prefix || isInnerInstall || !basename(root).startsWith('git-clone')) return;

  const library = process.platform === 'win32' ? prefix : join(prefix, 'lib');
  const folder = join(library, 'node_modules/brain-catalogue');
  if (!existsSync(folder) || realpathSync(folder) !== realpathSync(root)) return;

  unlinkSync(folder);
  for (const [path, { dev }] of Object.entries(readPackages(join(root, 'package-lock.json')))) {
    if (path && !dev) cpSync(join(root, path), join(folder, path), { recursive: true });
  }
}
