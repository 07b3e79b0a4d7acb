import {
  chmodSync,
  lstatSync,
  mkdirSync,
  renameSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { Refusal } from '#shared/errors.ts';

const STICKY = 0o1000;

function isOurFolder(stats: Stats): boolean {
  const uid = process.getuid?.();
  // A sticky folder, such as /tmp, is meant for everyone, whoever owns it.
  return (
    stats.isDirectory() && (uid === undefined || (stats.uid === uid && !(stats.mode & STICKY)))
  );
}

/** Whether `path` is a folder, and no link to one, that only this OS user can enter. */
export function isPrivateFolder(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && isOurFolder(stats) && (stats.mode & 0o077) === 0;
}

/** Whether another OS user could have put a file into this folder. */
export function isWritableByOthers(path: string): boolean {
  if (process.platform === 'win32') return false;
  const stats = statSync(path);
  return !isOurFolder(stats) || (stats.mode & 0o022) !== 0;
}

export function createFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Refusal(
      'invalid',
      `Cannot create the folder ${path} (${code}). Set BRAINCAT_HOME to a folder that you can write.`,
    );
  }
}

/** Closes a folder to other OS users. A link is refused, since another user could have laid it. */
export function makePrivate(path: string): void {
  if (!isOurFolder(lstatSync(path))) {
    throw new Refusal(
      'forbidden',
      `${path} is shared, or belongs to another OS user. Set BRAINCAT_HOME to a folder of your own.`,
    );
  }
  chmodSync(path, 0o700);
}

/** Replaces a file in one step, so that no reader sees half of it. */
export function writePrivateFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, text, { mode: 0o600 });
  renameSync(draft, path);
}
