import { LIMITS } from '#shared/limits.ts';
import type { Problem } from '#shared/manifest.ts';

/** Rules yield their problems one by one, so that hopeless input is not read to its end. */
export type Problems = Generator<Problem, void>;

export const MOST_PROBLEMS = 1000;

export const TOO_DEEP = `is nested deeper than the limit of ${LIMITS.nestingLevels} levels`;

export function collect(problems: Iterable<Problem>): Problem[] {
  const found: Problem[] = [];
  for (const problem of problems) {
    if (found.length === MOST_PROBLEMS) {
      const message = `has more than ${MOST_PROBLEMS} findings; fix these to see the rest`;
      return [...found, { path: '$', message }];
    }
    found.push(problem);
  }
  return found;
}

/** The first few problems as one line. */
export function summarise(problems: Problem[]): string {
  const shown = problems.slice(0, 3).map(({ path, message }) => `${path} ${message}`);
  const others = problems.length - shown.length;
  return others > 0 ? `${shown.join('; ')}; and ${others} more` : shown.join('; ');
}

export function largerThan(limitBytes: number): string {
  const kib = limitBytes / 1024;
  return `is larger than the limit of ${kib < 1024 ? `${kib} KiB` : `${kib / 1024} MiB`}`;
}

/** Checks for a string of at most `limit` characters, counted as code points. */
export function* stringProblems(value: unknown, path: string, limit: number): Problems {
  if (typeof value !== 'string') {
    yield { path, message: value === undefined ? 'is required' : 'must be a string' };
  } else if (value.length > limit && Array.from(value.slice(0, 2 * limit + 1)).length > limit) {
    yield { path, message: `is longer than the limit of ${limit.toLocaleString('en')} characters` };
  }
}
