import { Refusal } from '#shared/errors.ts';

const NOT_ALLOWED = 'this OS user may not. Check the permissions';

const FAULTS: Record<string, string> = {
  EISDIR: 'it is a folder. Name a file',
  ENOTDIR: 'a part of its path is not a folder. Check the path',
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EROFS: 'its disk is read-only. Name a file elsewhere',
  ENOSPC: 'its disk is full. Free some space',
};

const MISSING = {
  read: 'there is no such file. Check the path',
  write: 'its folder does not exist. Check the path',
};

/** Words the OS's refusal of a file that was named on the command line. */
export function fileFault(verb: 'read' | 'write', file: string, error: unknown): Refusal {
  const { code = 'an unknown error' } = error as NodeJS.ErrnoException;
  const cause = code === 'ENOENT' ? MISSING[verb] : (FAULTS[code] ?? `${code}. Check the path`);
  return new Refusal('invalid', `Cannot ${verb} ${file}: ${cause}.`);
}
