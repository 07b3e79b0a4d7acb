import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { exitLike, runChild } from '../bin/child.js';

export const ROOT = dirname(import.meta.dirname);

/**
 * Runs a step in the project's folder, with this Node first on its PATH. A step that fails ends
 * the task with the same status.
 *
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export async function step(command, args, options = {}) {
  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH };
  const ending = await runChild(command, args, { cwd: ROOT, env, ...options });
  if (ending.code !== 0) exitLike(ending);
}

/**
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export function node(args, options) {
  return step(process.execPath, args, options);
}

/**
 * Runs a command of an installed package, without the shell that npm's shims need on Windows.
 *
 * @param {string} name
 * @param {string[]} args
 * @param {string} [command]
 * @returns {Promise<void>}
 */
export function tool(name, args, command = name) {
  return node([toolPath(name, command), ...args]);
}

/**
 * @param {string} name
 * @param {string} [command]
 * @returns {string}
 */
export function toolPath(name, command = name) {
  const folder = join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}
