import { basename } from 'node:path';
import { Refusal } from '#shared/errors.ts';
import { CATALOGUE_FILE } from './files.ts';

export const RESTORE_REMEDY = 'Restore a backup with "braincat restore FILE --yes".';

/** A restore replaces the catalogue alone, so it is no remedy for any other database. */
export function damageRemedy(file: string): string {
  return basename(file) === CATALOGUE_FILE
    ? `Stop the app if it is running. ${RESTORE_REMEDY}`
    : 'Stop the app and move the file away. A new, empty one takes its place.';
}

function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | null)?.code);
}

/** Whether SQLite found a file to be damaged. */
export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

/** Puts a failure of the disk or of a database file into words. Null for any other error. */
export function storageRefusal(error: unknown, file?: string): Refusal | null {
  if (/^(SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT)/.test(codeOf(error))) {
    return new Refusal(
      'capacity',
      'The disk is full or cannot be written, so nothing was changed. Free some space and try again.',
    );
  }
  if (!isDamage(error)) return null;
  const remedy = file
    ? damageRemedy(file)
    : `"braincat doctor" says which. If it is ${CATALOGUE_FILE}: ${damageRemedy(CATALOGUE_FILE)}`;
  const what = file ?? 'A database in the data folder';
  return new Refusal('internal', `${what} is damaged, and was left as it is. ${remedy}`);
}
