import { Refusal } from '#shared/errors.ts';

/** Puts a failure of the disk or of a database file into words. Null for any other error. */
export function storageRefusal(error: unknown): Refusal | null {
  const code = String((error as NodeJS.ErrnoException | null)?.code);
  if (/^(SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT)/.test(code)) {
    return new Refusal(
      'capacity',
      'The disk is full or cannot be written, so nothing was changed. Free some space and try again.',
    );
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return new Refusal(
      'internal',
      'A database in the data folder is damaged, and was left as it is. Restore a backup.',
    );
  }
  return null;
}
