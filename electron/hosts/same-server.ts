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
import type { Secrets } from '#electron/vault/secrets.ts';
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

/** What the host fills in cannot be compared, but the text and the keys around it can. */
function agrees(written: Value, sent: string | undefined): boolean {
  const value = settle(written);
  const whole = fill(value);
  if (whole !== undefined) return whole.trim() === sent?.trim();
  if (sent === undefined) return value.every(({ kind }) => kind !== 'secret');
  return value.every((piece) => sent.includes(fill([piece]) ?? ''));
}

/** Neither side may have a variable or header that the other lacks. */
function allAgree(written: [string, Value][], sent: [string, string][]): boolean {
  const own = new Map(written);
  const others = new Map(sent);
  return (
    written.every(([name, value]) => agrees(value, others.get(name))) &&
    sent.every(([name]) => own.has(name))
  );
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

function isSameRemote(
  url: Value,
  headers: HostEntry['headers'],
  destination: Destination,
): boolean {
  const { head, target } = destination;
  const { target: written, query } = splitAddress(url);
  const address = shown(written);
  if (head.transport === 'stdio' || withoutQuery(address) !== withoutQuery(target)) return false;
  const place = { transport: head.transport, url: target, publicOnly: false };
  const sent = remoteEndpoint(head, destination, place);
  const inTarget = new URL(target).searchParams;
  const addedQuery = [...new URL(sent.url).searchParams].filter(([name]) => !inTarget.has(name));
  return (
    // A query may name a project or a team.
    sortedQuery(address) === sortedQuery(target) &&
    allAgree(query, addedQuery) &&
    allAgree(inLowerCase(headers), inLowerCase(Object.entries(sent.headers ?? {})))
  );
}

function isSameProgram(entry: HostEntry, file: string, destination: Destination): boolean {
  const { head } = destination;
  const written = entry.command ?? [];
  const command = plainText(written, 'command');
  if (!head.command || programName(command) !== programName(head.command)) return false;
  const { env } = readVariables(entry, file);
  const folder = folderOf({ ...entry, env }, command);
  const sent = programEndpoint(head, destination);
  // A bare name is looked up on a PATH, which may not be ours.
  const isBare = !/[\\/]/.test(command);
  return (
    (isBare || resolve(fullPath(written, 'command', folder ?? homedir())) === head.command) &&
    folder === head.cwd &&
    entry.args.length === sent.arguments.length &&
    entry.args.every((value, index) => agrees(value, sent.arguments[index])) &&
    allAgree(env, Object.entries(sent.environment ?? {}))
  );
}

/** Without `secrets`, it has none. */
export function destinationOf(
  store: Store,
  connection: ConnectionRow,
  secrets: Secrets | null,
): Destination {
  const head = manifestHead(store, connection);
  const held = secretNames(head).flatMap((name): [string, string][] => {
    const value = secrets?.get(secretOwner(connection), name);
    return value ? [[name, value]] : [];
  });
  const settings = JSON.parse(connection.settings) as JsonObject;
  return { head, target: connection.target, settings, secrets: new Map(held) };
}

/** Other settings or keys mean another database or account, though the program is the same. */
export function isSameServer(entry: HostEntry, file: string, destination: Destination): boolean {
  try {
    requireNamedTools(entry.filter);
    if (entry.url) return isSameRemote(entry.url, entry.headers, destination);
    return isSameProgram(entry, file, destination);
  } catch (error) {
    // An entry that could not be imported is none of the connections.
    if (error instanceof Refusal) return false;
    throw error;
  }
}
