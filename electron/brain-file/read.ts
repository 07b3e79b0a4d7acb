import { describeProblems, parseInput } from '#electron/dispatch/problems.ts';
import { member } from '#electron/manifests/json.ts';
import { parseJson } from '#electron/manifests/parse.ts';
import { collect, largerThan } from '#electron/manifests/problems.ts';
import { type ErrorCode, Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Problem } from '#shared/manifest.ts';
import { type BrainFile, brainFile, FORMAT } from './format.ts';

export function fileRefusal(code: ErrorCode, problems: Problem[]): Refusal {
  const message = `Nothing was applied. ${describeProblems(problems)}`;
  return new Refusal(code, message, { problems: collect(problems) });
}

export function sizeFault(text: string): string | null {
  if (Buffer.byteLength(text) <= LIMITS.brainFileBytes) return null;
  return `The file ${largerThan(LIMITS.brainFileBytes)}. Split it, and apply the parts in turn.`;
}

function requireFormat(format: unknown): void {
  if (format === FORMAT) return;
  const message =
    typeof format === 'number' && format > FORMAT
      ? `is ${format}, and this version reads ${FORMAT}. Update Brain Catalogue.`
      : `must be ${FORMAT}. Check that this is a file from "braincat export".`;
  throw fileRefusal('invalid', [{ path: '$.format', message }]);
}

export function readBrainFile(text: string): BrainFile {
  const tooLarge = sizeFault(text);
  if (tooLarge) throw new Refusal('too_large', tooLarge);
  if (text.trim() === '') throw new Refusal('invalid', 'The file is empty. Export it again.');
  const { value, problems } = parseJson(text);
  if (value === undefined) {
    const message = `Nothing was applied. The file ${problems[0]?.message}.`;
    throw new Refusal('invalid', message, { problems });
  }
  requireFormat(member(value, 'format'));
  try {
    const file = parseInput(brainFile, value);
    if (problems.length === 0) return file;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw fileRefusal('invalid', [...problems, ...(error.details.problems ?? [])]);
  }
  throw fileRefusal('invalid', problems);
}
