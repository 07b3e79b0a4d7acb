import { LIMITS } from '#shared/limits.ts';
import type { CommunityServer } from '#shared/contract/registry.ts';
import { type Entry, fingerprintOf } from './entry.ts';
import { readInput } from './inputs.ts';
import { publisherOf } from './publisher.ts';
import { remoteFields } from './remote.ts';

const DESCRIPTION_CHARACTERS = 300;

/** One line, without the characters that could let it pass for another. */
function plain(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').replace(/\p{C}/gu, '').trim();
  return line.slice(0, length).toWellFormed();
}

function needsCredentials({ remotes, packages }: Entry): boolean {
  if (remotes.length > 0) return remotes.flatMap(remoteFields).some(({ secret }) => secret);
  return packages
    .flatMap((item) => [...item.environmentVariables, ...item.packageArguments])
    .map((input) => readInput(input.name ?? '', input))
    .some((asked) => typeof asked !== 'string' && asked.field.secret);
}

export function summaryOf(entry: Entry): CommunityServer {
  const { name, remotes } = entry;
  const origin = publisherOf(name, remotes);
  const ownName = name.slice(name.indexOf('/') + 1);
  const fallback = /^(?:mcp|server|mcp-server)$/i.test(ownName) ? origin.publisher : ownName;
  const title = plain(entry.title ?? '', LIMITS.nameCharacters);
  return {
    name,
    title: title || plain(fallback, LIMITS.nameCharacters),
    description: plain(entry.description ?? '', DESCRIPTION_CHARACTERS),
    version: plain(entry.version, Infinity),
    ...origin,
    needsCredentials: needsCredentials(entry),
    deprecated: entry.status === 'deprecated',
    kind: remotes.length > 0 ? 'remote' : 'package',
    fingerprint: fingerprintOf(entry),
  };
}
