import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { dependsOnFolder } from '#electron/upstream/relative-paths.ts';
import { Refusal } from '#shared/errors.ts';
import type { HostEntry, Value } from '../entry.ts';
import { settle, show } from './slots.ts';

/** These fetch what they run, so the folder matters only to what they are given. */
const PACKAGE_RUNNER = /(?:^|[\\/])(?:npx|bunx|uvx|docker)(?:\.\w+)?$/i;

/** For a value that cannot be asked for later. `what` names it in a refusal. */
export function plainText(written: Value, what: string): string {
  const value = settle(written);
  if (value.every(({ kind }) => kind === 'text')) return show(value);
  throw new Refusal('invalid', `Its ${what} is ${show(value)}. Write it out in full.`);
}

export function fullPath(written: Value, what: string, project: string | null): string {
  const path = plainText(written, what).replace(/^~(?=$|[\\/])/, homedir);
  if (isAbsolute(path)) return path;
  if (project) return resolve(project, path);
  throw new Refusal('invalid', `Its ${what} is relative. Give the full path.`);
}

/** Where a program has to start, if that matters to it. Throws if that cannot be told. */
export function folderOf(entry: HostEntry, command: string): string | undefined {
  const { cwd, project, args, env } = entry;
  if (cwd) return fullPath(cwd, 'working folder', project);
  if (project === null) return undefined;
  const words = [...args, ...env.map(([, value]) => value)].map(show);
  return !PACKAGE_RUNNER.test(command) || dependsOnFolder(words, project) ? project : undefined;
}
