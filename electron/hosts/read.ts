import { children, isObject, member } from '#electron/manifests/json.ts';
import { looksLikeSecret } from '#electron/manifests/secrets.ts';
import type { HostSecret } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { programName } from './command-line.ts';
import type { HostConfig, Value } from './entry.ts';
import { Unusable } from './fields.ts';
import { HOSTS } from './known.ts';
import { readServer, resemblesServer, type Server } from './read-entry.ts';
import { parseDocument, valueAt } from './syntax.ts';
import { readFilter } from './tool-filter.ts';
import { type Passwords, shown } from './values.ts';

const SECTIONS = new Map(
  Object.values(HOSTS).flatMap(({ sections }) => sections.map((keys) => [keys.join(), keys])),
);

function pathsUnder(document: unknown, section: string[]): string[][] {
  const servers = valueAt(document, section);
  if (!isObject(servers) || (section.length > 1 && resemblesServer(servers))) return [];
  // Beside opencode's servers, `mcp` holds other hosts' options.
  const isShared = section.join() === 'mcp';
  const names = Object.keys(servers).filter((name) => !isShared || resemblesServer(servers[name]));
  return names.map((name) => [...section, name]);
}

/** Where the entries are: in a host's sections or, in a paste, at the top. */
function entryPaths(document: unknown): string[][] {
  const projects = [...children(member(document, 'projects'))];
  const perProject = projects.map(([folder]) => ['projects', String(folder), 'mcpServers']);
  const paths = [...SECTIONS.values(), ...perProject].flatMap((at) => pathsUnder(document, at));
  if (paths.length > 0) return paths;
  if (resemblesServer(document)) return [[]];
  const top = [...children(document)].map(([, value]) => value);
  return top.every(isObject) && top.some(resemblesServer) ? pathsUnder(document, []) : [];
}

function passwordsOf(document: unknown): Passwords {
  const inputs = member(document, 'inputs') ?? valueAt(document, ['mcp', 'inputs']);
  const passwords = [...children(inputs)].filter(([, input]) => member(input, 'password'));
  return new Set(passwords.map(([, input]) => member(input, 'id') as string));
}

function secretsIn(place: HostSecret['in'], value: Value | null, holder?: string): HostSecret[] {
  return (value ?? []).flatMap((piece): HostSecret[] => {
    if (piece.kind === 'text' || (piece.kind === 'placeholder' && !piece.isSecret)) return [];
    const found = { name: holder ?? piece.name, in: place };
    if (piece.kind === 'secret' || piece.fallback) return [{ ...found, kind: 'literal' }];
    return [{ ...found, kind: piece.source === 'unfilled' ? 'unfilled' : 'reference' }];
  });
}

function secretsOf({ command, args, cwd, env, url, headers }: Server): HostSecret[] {
  return [
    ...[command, ...args, cwd].flatMap((value) => secretsIn('args', value)),
    ...env.flatMap(([name, value]) => secretsIn('env', value, name)),
    ...secretsIn('url', url),
    ...headers.flatMap(([name, value]) => secretsIn('header', value, name)),
  ];
}

/** For a pasted server that has no name: its address's host, or its package or program. */
function guessName({ url, command, args }: Server): string {
  if (url) return URL.parse(shown(url))?.hostname || 'server';
  const words = [command ?? [], ...args].map((word) => programName(shown(word)));
  const name = words.find((word) => /^[\w.-]*(?:mcp|server)/.test(word)) ?? words[0];
  return name?.replace(/@.*/, '') || 'server';
}

function isEnabled(document: unknown, path: string[]): boolean {
  const entry = valueAt(document, path);
  const excluded = valueAt(document, ['mcp', 'excluded']);
  if (Array.isArray(excluded) && excluded.includes(path.at(-1))) return false;
  return member(entry, 'enabled') !== false && member(entry, 'disabled') !== true;
}

/**
 * Reads any host's file, or a paste, and touches nothing. `source` names the text in a refusal.
 * The result holds secret values: a reply takes `describeConfig`'s.
 */
export function readHostConfig(text: string, source = 'The text'): HostConfig {
  if (text.length > LIMITS.hostFileBytes) throw tooLarge(source);
  const document = parseDocument(text, source);
  const paths = entryPaths(document);
  if (paths.length > LIMITS.serversPerHostFile) {
    const limit = `the limit of ${LIMITS.serversPerHostFile} servers`;
    throw new Refusal('too_large', `${source} holds more than ${limit}. Split it.`);
  }
  const passwords = passwordsOf(document);
  const config: HostConfig = { entries: [], skipped: [], ownEntries: [] };
  for (const path of paths) {
    const key = path.at(-1);
    const given = key && !looksLikeSecret(key) ? key : null;
    try {
      const server = readServer(valueAt(document, path), passwords);
      if ('commandLine' in server) {
        config.ownEntries.push({ path, ...server });
        continue;
      }
      const name = given ?? guessName(server);
      const project = path.length === 4 ? (path[1] as string) : null;
      let id = project === null ? name : `${name} (${project})`;
      if (config.entries.some((entry) => entry.id === id)) id += ` #${config.entries.length + 1}`;
      const enabled = isEnabled(document, path);
      const secrets = secretsOf(server);
      const filter = readFilter(valueAt(document, path), server.filter);
      config.entries.push({ id, name, path, project, enabled, ...server, filter, secrets });
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      config.skipped.push({ name: given ?? '(unnamed)', reason: error.message });
    }
  }
  return config;
}

export function tooLarge(source: string): Refusal {
  const limit = `${LIMITS.hostFileBytes / 2 ** 20} MiB`;
  return new Refusal('too_large', `${source} is larger than the limit of ${limit}.`);
}
