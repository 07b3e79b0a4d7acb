import { isObject, member } from '#electron/manifests/json.ts';
import { Refusal } from '#shared/errors.ts';

export type Pair = [name: string, text: string];

/** Why one entry is left out. Its message quotes nothing of the entry. */
export class Unusable extends Refusal {
  constructor(reason: string) {
    super('invalid', reason);
  }
}

const MOST_CHARACTERS = 32_000;
const MOST_ITEMS = 500;

/** `field` names the value in a refusal. */
export function asText(value: unknown, field: string): string {
  if (typeof value === 'object' || value === undefined) {
    throw new Unusable(`Its "${field}" holds something other than text.`);
  }
  const text = String(value as string);
  if (text.length <= MOST_CHARACTERS) return text;
  throw new Unusable(`Its "${field}" is longer than ${MOST_CHARACTERS} characters.`);
}

export function asPairs(value: unknown, field: string): Pair[] {
  if (!isObject(value) || Object.keys(value).length > MOST_ITEMS) {
    throw new Unusable(`Its "${field}" must be an object of at most ${MOST_ITEMS} names.`);
  }
  const given = Object.entries(value).filter(([, text]) => text !== null);
  return given.map(([name, text]) => [asText(name, field), asText(text, field)]);
}

export function pairsOf(entry: unknown, ...fields: string[]): Pair[] {
  return fields.flatMap((field) => asPairs(member(entry, field) ?? {}, field));
}

export function listOf(entry: unknown, field: string): unknown[] {
  const value = member(entry, field) ?? [];
  if (Array.isArray(value) && value.length <= MOST_ITEMS) return value;
  throw new Unusable(`Its "${field}" must be a list of at most ${MOST_ITEMS} items.`);
}

export function textsOf(entry: unknown, field: string): string[] {
  return listOf(entry, field).map((item) => asText(item, field));
}
