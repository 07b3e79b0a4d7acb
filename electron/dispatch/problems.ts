import type { z } from 'zod';
import { pathOf } from '#electron/manifests/json.ts';
import { Refusal } from '#shared/errors.ts';
import type { Problem } from '#shared/manifest.ts';
import { wordIssue } from './wording.ts';

const PROBLEMS_IN_A_MESSAGE = 3;

export function describeProblems(problems: Problem[]): string {
  const described = problems
    .slice(0, PROBLEMS_IN_A_MESSAGE)
    .map(({ path, message }) => `${path.replace(/^\$\.?/, '') || 'input'}: ${message}`);
  const more = problems.length - described.length;
  return [...described, ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}

export function refuseProblems(problems: Problem[]): void {
  if (problems.length > 0) throw new Refusal('invalid', describeProblems(problems), { problems });
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input, { error: wordIssue });
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => ({
    path: pathOf(path),
    message,
  }));
  throw new Refusal('invalid', describeProblems(problems), { problems });
}
