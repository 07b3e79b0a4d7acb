import { Refusal } from '#shared/errors.ts';

export const RESTORE_REMEDY = 'Restore a backup with "braincat restore FILE --yes".';

function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | null)?.code);
}

/** Whether SQLite found a file to be damaged. */
export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

/** Puts a failure of the disk or of a database file into words. Null for any other error. */
export function storageRefusal(error: unknown): Refusal | null {
  if (/^(SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT)/.test(codeOf(error))) {
    return new Refusal(
      'capacity',
      'The disk is full or cannot be written, so nothing was changed. Free some space and try again.',
    );
  }
  if (isDamage(error)) {
    return new Refusal(
      'internal',
      `A database in the data folder is damaged, and was left as it is. ${RESTORE_REMEDY}`,
    );
  }
  return null;
}
