import { Refusal } from '#shared/errors.ts';
import type { Problem } from '#shared/manifest.ts';

/** `$.steps[0].arguments.path` is "Step 1, path", and `$.inputs.file` is "file". */
function placeOf(path: string): string {
  const [, list, index, field] = /^\$\.(steps|inputs)\[(\d+)\]\.?(.*)/.exec(path) ?? [];
  if (!list) return path.replace(/^\$\.(inputs\.)?/, '');
  const row = `${list === 'steps' ? 'Step' : 'Input'} ${Number(index) + 1}`;
  return field ? `${row}, ${field.replace(/^arguments\./, '')}` : row;
}

function describe({ path, message }: Problem): string {
  return `${placeOf(path)}: ${message.replace(/^step "[^"]*": /, '')}`;
}

/** Throws a refusal again, with its problems placed as the screen counts, not by JSON path. */
export function refuseByRow(error: unknown): never {
  if (!(error instanceof Refusal) || !error.details.problems?.length) throw error;
  const lines = error.details.problems.map(describe);
  if (lines.length === 1) throw new Refusal(error.code, lines.join(''));
  throw new Refusal(error.code, `There are ${lines.length} problems to fix.`, { names: lines });
}
