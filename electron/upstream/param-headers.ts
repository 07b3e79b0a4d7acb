import { children, member } from '#electron/manifests/json.ts';
import { subschemas } from '#electron/manifests/subschemas.ts';
import type { JsonObject } from '#shared/manifest.ts';

// From 2026 on, an HTTP client copies each parameter marked `x-mcp-header` into a header.

const MARK = 'x-mcp-header';
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const PRIMITIVES: unknown[] = ['string', 'integer', 'number', 'boolean'];
const PLAIN_VALUE = /^(?!=\?base64\?.*\?=$)[!-~](?:[\t -~]*[!-~])?$/;

interface Marked {
  header: unknown;
  type: unknown;
  keys: string[];
}

function* markedIn(schema: unknown, parents: string[] = []): Generator<Marked> {
  for (const [key, property] of children(member(schema, 'properties'))) {
    const keys = [...parents, String(key)];
    const header = member(property, MARK);
    if (header !== undefined) yield { header, keys, type: member(property, 'type') };
    yield* markedIn(property, keys);
  }
}

export function hasSoundMarks(schema: JsonObject): boolean {
  const names = [...markedIn(schema)]
    .filter(({ type }) => PRIMITIVES.includes(type))
    .flatMap(({ header }) => (typeof header === 'string' ? header.toLowerCase() : []))
    .filter((name) => HEADER_NAME.test(name));
  return new Set(names).size === subschemas(schema, '$').filter((at) => MARK in at.schema).length;
}

export function paramHeaders(schema: JsonObject, input: JsonObject): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const { header, keys } of markedIn(schema)) {
    const value = keys.reduce<unknown>(member, input);
    if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') {
      continue;
    }
    const text = String(value);
    headers[`Mcp-Param-${String(header)}`] = PLAIN_VALUE.test(text)
      ? text
      : `=?base64?${Buffer.from(text).toString('base64')}?=`;
  }
  return headers;
}
