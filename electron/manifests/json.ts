import type { JsonObject, Problem } from '#shared/manifest.ts';
import { looksLikeSecret } from './secrets.ts';

const LONGEST_QUOTED_KEY = 128;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An own member, so that `constructor` and `__proto__` are names like any other. */
export function member(value: unknown, key: string): unknown {
  if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
  return (value as JsonObject)[key];
}

/** The members of an object or the items of an array; nothing for any other value. */
export function children(value: unknown): Iterable<[string | number, unknown]> {
  if (Array.isArray(value)) return value.entries();
  return isObject(value) ? Object.entries(value) : [];
}

/** Whether a message may show this key, which could otherwise be a secret in the wrong place. */
export function isQuotable(key: string): boolean {
  return key.length <= LONGEST_QUOTED_KEY && !looksLikeSecret(key);
}

/** Extends a JSON path. Paths are shown, so a key that could be a secret is left out. */
export function childPath(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  if (!isQuotable(key)) return `${path}[…]`;
  if (/^[A-Za-z_$][\w$]*$/.test(key)) return `${path}.${key}`;
  return `${path}[${JSON.stringify(key).replace(/\p{C}/gu, escapeCharacter)}]`;
}

export function pathOf(keys: PropertyKey[]): string {
  return keys
    .map((key) => (typeof key === 'number' ? key : String(key)))
    .reduce<string>(childPath, '$');
}

function escapeCharacter(character: string): string {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** The keys of a JSON Pointer such as `/a/b~1c`. */
export function pointerKeys(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Whether objects and arrays nest more than `levels` deep. Never descends further than that. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeperThan(child, levels - 1));
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '');
}

/** Reports every key and string in a value for which `fault` has a message. */
export function* textProblems(
  value: unknown,
  path: string,
  fault: (text: string) => string | undefined,
): Generator<Problem> {
  const message = typeof value === 'string' ? fault(value) : undefined;
  if (message) yield { path, message };
  for (const [key, child] of children(value)) {
    const at = childPath(path, key);
    yield* textProblems(key, at, fault);
    yield* textProblems(child, at, fault);
  }
}
