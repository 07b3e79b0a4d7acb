import { childPath, children, isObject, member } from '#electron/manifests/json.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject } from '#shared/manifest.ts';

/** Other text in double braces is left alone. The singular is caught so that it can be refused. */
const REFERENCE = /\{\{(!*)( *(?:input|step)s?[.[][^{}]*)\}\}/g;
const KEY = /\.([\p{L}\p{N}_$@-]+)|\[(\d+)\]|\["([^"]*)"\]/gu;

export interface Scope {
  inputs: JsonObject;
  steps: Record<string, { text: string; data?: unknown }>;
}

/** `steps.a.data[0]` gives `steps`, `a`, `data` and `0`. Null if it is no path. */
export function keysOf(reference: string): string[] | null {
  const path = `.${reference}`;
  if (path.replace(KEY, '') !== '') return null;
  return Array.from(path.matchAll(KEY), ([, name, index, quoted]) => name ?? index ?? quoted ?? '');
}

export function* stringsIn(value: unknown, path: string): Generator<[path: string, text: string]> {
  if (typeof value === 'string') yield [path, value];
  for (const [key, child] of children(value)) yield* stringsIn(child, childPath(path, key));
}

export function referencesIn(text: string): string[] {
  const matches = [...text.matchAll(REFERENCE)].filter(([, escape]) => !escape);
  return matches.map(([, , reference = '']) => reference.trim());
}

function lookUp(scope: Scope, reference: string): unknown {
  const value = keysOf(reference)?.reduce<unknown>(member, scope);
  if (value !== undefined) return value;
  throw new Refusal(
    'invalid',
    `{{${reference}}} has no value in this run. Check the path against what the step returns.`,
  );
}

/** Only the arguments' own text is read for references, never a value that is put in. */
export function expand(template: JsonObject, scope: Scope): JsonObject {
  let characters = 0;

  function textOf(value: unknown): string {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    characters += text.length;
    if (characters <= LIMITS.mcpMessageBytes) return text;
    const most = LIMITS.mcpMessageBytes / 2 ** 20;
    throw new Refusal('too_large', `The arguments grow past the limit of ${most} MiB a message.`);
  }

  function fillText(text: string): unknown {
    const [first] = text.matchAll(REFERENCE);
    if (first?.[0] === text && !first[1]) {
      const value = lookUp(scope, (first[2] ?? '').trim());
      textOf(value);
      return value;
    }
    return text.replace(REFERENCE, (_, escape: string, reference: string) =>
      escape ? `{{${escape.slice(1)}${reference}}}` : textOf(lookUp(scope, reference.trim())),
    );
  }

  function fill(value: unknown): unknown {
    if (typeof value === 'string') return fillText(value);
    if (Array.isArray(value)) return value.map(fill);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, fill(child)]));
  }

  return fill(template) as JsonObject;
}
