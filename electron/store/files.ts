import { closeSync, fsyncSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

export const CALL_LOG_FILE = 'calls.db';
export const CATALOGUE_FILE = 'catalogue.db';

/** In the data folder: what a migration or a restore replaced. */
export const KEPT_FOLDER = 'backups';

/** In the data folder: the installation's own recipes. */
export const RECIPES_FOLDER = 'recipes';

/** A database, and the files that SQLite keeps beside it. */
export function withJournals(path: string): string[] {
  return ['', '-wal', '-shm', '-journal'].map((suffix) => path + suffix);
}

export function removeDatabase(path: string): void {
  for (const file of withJournals(path)) rmSync(file, { force: true });
}

/** SQLite would let other OS users read a new file. It gives its journals the same mode. */
export function touchPrivately(path: string): void {
  closeSync(openSync(path, 'a', 0o600));
}

export function hasContent(path: string): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

/** Waits until the disk has a file, or a folder's list of names. */
export function flush(path: string): void {
  const isWindows = process.platform === 'win32';
  // Windows flushes only what is open for writing, which a folder cannot be.
  if (isWindows && statSync(path).isDirectory()) return;
  const descriptor = openSync(path, isWindows ? 'r+' : 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Even after a power cut, `to` is either absent or whole. */
export function moveDurably(from: string, to: string): void {
  flush(from);
  renameSync(from, to);
  flush(dirname(to));
}
