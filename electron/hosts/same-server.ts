import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import {
  programEndpoint,
  remoteEndpoint,
  secretNames,
  type Values,
} from '#electron/connect/delivery.ts';
import { manifestHead, secretOwner } from '#electron/connect/secrets.ts';
import type { Store } from '#electron/store/store.ts';
import { listSecrets, type Secrets } from '#electron/vault/secrets.ts';
import { Refusal } from '#shared/errors.ts';
import type { JsonObject, ManifestHead } from '#shared/manifest.ts';
import { programName } from './command-line.ts';
import type { HostEntry, Value } from './entry.ts';
import { splitAddress } from './import/address.ts';
import { readVariables } from './import/env-file.ts';
import { folderOf, fullPath, plainText } from './import/paths.ts';
import { fill, settle } from './import/slots.ts';
import { requireNamedTools } from './tool-filter.ts';
import { shown } from './values.ts';

/** What a connection starts or dials, and what it sends along. */
interface Destination extends Values {
  head: ManifestHead;
  target: string;
}

/** An argument, variable, header or parameter, as the entry has it and as the connection sends it. */
type Pair = [written: Value, sent: string | undefined];

/** What the host fills in cannot be compared, but the text and the keys around it can. */
function agrees([written, sent]: Pair): boolean {
  const value = settle(written);
  const whole = fill(value);
  if (whole !== undefined) return whole.trim() === sent?.trim();
  if (sent === undefined) return value.every(({ kind }) => kind !== 'secret');
  return value.every((piece) => sent.includes(fill([piece]) ?? ''));
}

/** The placeholders that the host fills in, where the connection sends nothing. */
function lackedBy([written, sent]: Pair): string[] {
  if (sent !== undefined) return [];
  return settle(written).flatMap((piece) => {
    if (piece.kind !== 'placeholder') return [];
    return piece.source === 'unfilled' || piece.fallback === '' ? [] : piece.name;
  });
}

/** Null if the connection sends a name that the entry lacks. */
function pairByName(written: [string, Value][], sent: [string, string][]): Pair[] | null {
  const own = new Map(written);
  const others = new Map(sent);
  if (!sent.every(([name]) => own.has(name))) return null;
  return written.map(([name, value]) => [value, others.get(name)]);
}

function inLowerCase<Text>(headers: [string, Text][]): [string, Text][] {
  return headers.map(([name, text]) => [name.toLowerCase(), text]);
}

function withoutQuery(address: string): string {
  return (URL.parse(address)?.href ?? address).replace(/\/?(?:[?#].*)?$/, '');
}

function sortedQuery(address: string): string {
  const query = new URLSearchParams(URL.parse(address)?.search);
  query.sort();
  return query.toString();
}

/** Null for another address. */
function pairRemote(
  url: Value,
  headers: HostEntry['headers'],
  destination: Destination,
): Pair[] | null {
  const { head, target } = destination;
  const { target: written, query } = splitAddress(url);
  const address = shown(written);
  if (head.transport === 'stdio' || withoutQuery(address) !== withoutQuery(target)) return null;
  // A query may name a project or a team.
  if (sortedQuery(address) !== sortedQuery(target)) return null;
  const place = { transport: head.transport, url: target, publicOnly: false };
  const sent = remoteEndpoint(head, destination, place);
  const inTarget = new URL(target).searchParams;
  const addedQuery = [...new URL(sent.url).searchParams].filter(([name]) => !inTarget.has(name));
  const inQuery = pairByName(query, addedQuery);
  const inHeaders = pairByName(
    inLowerCase(headers),
    inLowerCase(Object.entries(sent.headers ?? {})),
  );
  return inQuery && inHeaders && [...inQuery, ...inHeaders];
}

/** Null for another program, folder or number of arguments. */
function pairProgram(entry: HostEntry, file: string, destination: Destination): Pair[] | null {
  const { head } = destination;
  const written = entry.command ?? [];
  const command = plainText(written, 'command');
  if (!head.command || programName(command) !== programName(head.command)) return null;
  const { env } = readVariables(entry, file);
  const folder = folderOf({ ...entry, env }, command);
  const sent = programEndpoint(head, destination);
  // A bare name is looked up on a PATH, which may not be ours.
  const isBare = !/[\\/]/.test(command);
  if (!isBare && resolve(fullPath(written, 'command', folder ?? homedir())) !== head.command) {
    return null;
  }
  if (folder !== head.cwd || entry.args.length !== sent.arguments.length) return null;
  const inArguments = entry.args.map((value, index): Pair => [value, sent.arguments[index]]);
  const inVariables = pairByName(env, Object.entries(sent.environment ?? {}));
  return inVariables && [...inArguments, ...inVariables];
}

/** Without `secrets`, each one that is set gets a value that no file holds. */
export function destinationOf(
  store: Store,
  connection: ConnectionRow,
  secrets: Secrets | null,
): Destination {
  const head = manifestHead(store, connection);
  const owner = secretOwner(connection);
  const held = listSecrets(store, owner)
    .filter(({ name }) => secretNames(head).includes(name))
    .map(({ name }): [string, string] => [name, secrets?.get(owner, name) ?? randomUUID()]);
  const settings = JSON.parse(connection.settings) as JsonObject;
  return { head, target: connection.target, settings, secrets: new Map(held) };
}

/** Null if they are different servers. */
function matchingPairs(entry: HostEntry, file: string, destination: Destination): Pair[] | null {
  try {
    requireNamedTools(entry.filter);
    const pairs = entry.url
      ? pairRemote(entry.url, entry.headers, destination)
      : pairProgram(entry, file, destination);
    return pairs?.every(agrees) ? pairs : null;
  } catch (error) {
    // An entry that could not be imported is none of the connections.
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** Other settings or keys mean another database or account, though the program is the same. */
export function isSameServer(entry: HostEntry, file: string, destination: Destination): boolean {
  return matchingPairs(entry, file, destination) !== null;
}

/** The entry's placeholders that the same server's connection has no value for. */
export function lackedValues(entry: HostEntry, file: string, destination: Destination): string[] {
  return [...new Set(matchingPairs(entry, file, destination)?.flatMap(lackedBy))];
}
