import type { Refusal } from '#shared/errors.ts';
import type { Problem } from '#shared/manifest.ts';
import { problemLines } from './reports.ts';

/** The service words a refusal for every entry alike. This is the next step at a terminal. */
const NEXT_STEPS: [start: string, step: string][] = [
  ['Say which Brain', 'Name it with --brain.'],
  ['There is no Agent', '"braincat agent list" lists them.'],
  ['There is no Workflow', '"braincat workflow list" lists them.'],
  ['There is no connection', '"braincat connection list" lists them; --personal, your own.'],
  ['There is no connector', '"braincat definition list" lists them.'],
  ['There is no profile', '"braincat profile list" lists them.'],
  ['There is no tool', '"braincat tools" lists their full names, such as notes__search.'],
  ['The catalog has no', '"braincat catalog list" lists the recipes.'],
];

/** A message gives the first few problems, and counts the rest. */
function unsaid(message: string, problems: Problem[]): Problem[] {
  const others = /; and (\d+) more$/.exec(message);
  if (others) return problems.slice(-Number(others[1]));
  return problems.filter((problem) => !message.includes(problem.message));
}

export function refusalLines({ message, details }: Refusal): string[] {
  const steps = NEXT_STEPS.filter(([start]) => message.startsWith(start)).map(([, step]) => step);
  const problems = unsaid(message, details.problems ?? []);
  return [...message.split('\n'), ...steps, ...problemLines('Problems', problems)];
}
