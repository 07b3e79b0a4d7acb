import { hash } from 'node:crypto';
import type { Manifest, Tool } from '#shared/manifest.ts';
import { isObject } from './json.ts';

/** JSON with sorted keys and no whitespace, so that equal values have equal text. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? 'null';
  const members = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}

export function manifestHash(manifest: Manifest): string {
  return hash('sha256', canonicalJson(manifest));
}

/** The part of a tool that drift compares. Annotations are display hints, and are left out. */
export function driftFields({ name, description, inputSchema, outputSchema }: Tool): Tool {
  return { name, description: description || undefined, inputSchema, outputSchema };
}

export function toolFingerprint(tool: Tool): string {
  return hash('sha256', canonicalJson(driftFields(tool)));
}
