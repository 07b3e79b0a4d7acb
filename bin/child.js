import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending */

/** @type {NodeJS.Signals[]} */
const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a program to its end, passing on the signals that this process gets meanwhile.
 *
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<Ending>}
 */
export async function runChild(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  /**
   * @param {NodeJS.Signals} signal
   * @returns {void}
   */
  function forward(signal) {
    child.kill(signal);
  }
  for (const signal of FORWARDED) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, 'exit');
    return { code, signal };
  } finally {
    for (const signal of FORWARDED) process.off(signal, forward);
  }
}

/**
 * Ends this process with a child's exit status, or by the signal that ended the child.
 *
 * @param {Ending} ending
 * @returns {never}
 */
export function exitLike({ code, signal }) {
  if (!signal) process.exit(code);
  process.kill(process.pid, signal);
  // Reached only for a signal that Node ignores, such as SIGPIPE.
  process.exit(128 + constants.signals[signal]);
}
