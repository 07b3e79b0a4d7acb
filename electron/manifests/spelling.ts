import type { JsonObject } from '#shared/manifest.ts';
import { childPath } from './json.ts';
import type { Problems } from './problems.ts';

/** What hosts' own config files, and the command line, call some of the fields. */
const SYNONYMS = new Map([
  ['args', 'arguments'],
  ['env', 'environment'],
  ['type', 'transport'],
  ['id', 'key'],
  ['definition', 'connector'],
]);

/** What to write in place of fields that are not known. */
export function spellingHint(unknown: string[], known: string[]): string {
  if (known.length === 0) return 'it takes no fields';
  const meant = unknown.map((field) =>
    known.find((name) => name === SYNONYMS.get(field) || resembles(field, name.toLowerCase())),
  );
  if (meant.includes(undefined)) return `the fields are ${known.join(', ')}`;
  return `did you mean "${meant.join('", "')}"?`;
}

export function* unknownFields(object: JsonObject, path: string, known: string[]): Problems {
  for (const field of Object.keys(object)) {
    if (known.includes(field)) continue;
    const hint = spellingHint([field], known);
    yield { path: childPath(path, field), message: `is not a known field; ${hint}` };
  }
}

/** Whether two names differ, case aside, in one stretch of at most two characters. */
function resembles(typed: string, name: string): boolean {
  const text = typed.toLowerCase();
  const shorter = Math.min(text.length, name.length);
  let start = 0;
  while (start < shorter && text[start] === name[start]) start += 1;
  let end = 0;
  while (start + end < shorter && text.at(-1 - end) === name.at(-1 - end)) end += 1;
  return start + end > 0 && Math.max(text.length, name.length) - start - end <= 2;
}
