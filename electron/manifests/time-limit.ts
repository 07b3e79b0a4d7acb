// oxlint-disable-next-line no-restricted-imports -- It runs one fixed script, for its timeout.
import { createContext, Script } from 'node:vm';
import { member } from './json.ts';

export class OutOfTime extends Error {}

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

const runner = once(() => ({ context: createContext(), script: new Script('work()') }));

/**
 * Runs synchronous work, and throws `OutOfTime` if it has to be stopped. A vm timeout is the one
 * way to interrupt a regular expression on this thread; it serves as a timer, not as a sandbox.
 */
export function withinTime<T>(milliseconds: number, work: () => T): T {
  const { context, script } = runner();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: milliseconds }) as T;
  } catch (error) {
    throw member(error, 'code') === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new OutOfTime() : error;
  } finally {
    context.work = undefined;
  }
}
