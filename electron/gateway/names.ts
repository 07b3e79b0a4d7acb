import { hash } from 'node:crypto';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';

/** Hosts add a prefix of their own, and stop at 64. */
const LONGEST_NAME = 52;
const SUFFIX_DIGITS = 8;
const SEPARATOR = '__';
const FOREIGN = /[^A-Za-z0-9_-]+/g;

/** A slug holds no underscore, so a marked one is never another connection's. */
export function markedSlug({ slug, personal }: ConnectionRow): string {
  return `${slug}_${personal ? 'own' : 'brain'}`;
}

/** The part of an exposed name that stands for the connection. */
export function prefixOf(exposedName: string): string {
  return exposedName.slice(0, Math.max(0, exposedName.indexOf(SEPARATOR)));
}

function plainName(prefix: string, tool: string): string | undefined {
  const name = prefix + SEPARATOR + tool;
  return name.length <= LONGEST_NAME && name.search(FOREIGN) === -1 ? name : undefined;
}

function suffixedName(prefix: string, tool: string, isTaken: (name: string) => boolean): string {
  const readable = prefix + SEPARATOR + tool.replace(FOREIGN, '_');
  const stem = readable.slice(0, LONGEST_NAME - SUFFIX_DIGITS - 1);
  let digest = tool;
  let name: string;
  do {
    digest = hash('sha256', digest);
    name = `${stem}_${digest.slice(0, SUFFIX_DIGITS)}`;
  } while (isTaken(name));
  return name;
}

/**
 * One connection's tools by exposed name. A name that has to be altered ends in a hash of the
 * tool's own, so it does not depend on which other tools there are.
 */
export function exposeNames<T extends { name: string }>(
  prefix: string,
  tools: T[],
): Map<string, T> {
  const plain = new Set(tools.map((tool) => plainName(prefix, tool.name)));
  const exposed = new Map<string, T>();
  const isTaken = (name: string): boolean => plain.has(name) || exposed.has(name);
  for (const tool of tools) {
    exposed.set(plainName(prefix, tool.name) ?? suffixedName(prefix, tool.name, isTaken), tool);
  }
  return exposed;
}
