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
import { folderOf } from './import/paths.ts';
import { fill, settle } from './import/slots.ts';
import { requireNamedTools } from './tool-filter.ts';
import { shown } from './values.ts';

/** What a connection starts or dials, and what it sends along. */
interface Reach extends Values {
  head: ManifestHead;
  target: string;
}

/** What the host fills in cannot be compared, but the text and the keys around it can. */
function agrees(written: Value, sent: string | null | undefined): boolean {
  const value = settle(written);
  const whole = fill(value);
  if (whole !== undefined) return whole.trim() === sent?.trim();
  if (typeof sent !== 'string') return value.every(({ kind }) => kind !== 'secret');
  return value.every((piece) => sent.includes(fill([piece]) ?? ''));
}

function withoutQuery(address: string): string {
  return (URL.parse(address)?.href ?? address).replace(/\/?(?:[?#].*)?$/, '');
}

function sortedQuery(address: string): string {
  const query = new URLSearchParams(URL.parse(address)?.search);
  query.sort();
  return query.toString();
}

function isSameRemote(url: Value, headers: HostEntry['headers'], reach: Reach): boolean {
  const { head, target } = reach;
  const { target: written, query } = splitAddress(url);
  const address = shown(written);
  if (head.transport === 'stdio' || withoutQuery(address) !== withoutQuery(target)) return false;
  const place = { transport: head.transport, url: target, publicOnly: false };
  const sent = remoteEndpoint(head, reach, place);
  const sentHeaders = new Map(
    Object.entries(sent.headers ?? {}).map(([name, text]) => [name.toLowerCase(), text]),
  );
  const sentQuery = new URL(sent.url).searchParams;
  return (
    // A query may name a project or a team.
    sortedQuery(address) === sortedQuery(target) &&
    query.every(([name, value]) => agrees(value, sentQuery.get(name))) &&
    headers.every(([name, value]) => agrees(value, sentHeaders.get(name.toLowerCase())))
  );
}

function isSameProgram(entry: HostEntry, file: string, reach: Reach): boolean {
  const { head } = reach;
  const command = shown(entry.command ?? []);
  if (!head.command || programName(command) !== programName(head.command)) return false;
  const { env } = readVariables(entry, file);
  const sent = programEndpoint(head, reach);
  const variables = new Map(Object.entries(sent.environment ?? {}));
  return (
    (folderOf({ ...entry, env }, command) ?? head.cwd) === head.cwd &&
    entry.args.length === sent.arguments.length &&
    entry.args.every((value, index) => agrees(value, sent.arguments[index])) &&
    env.every(([name, value]) => agrees(value, variables.get(name))) &&
    [...variables.keys()].every((name) => env.some(([own]) => own === name))
  );
}

/** Without `secrets`, it has none. */
export function reachOf(store: Store, connection: ConnectionRow, secrets: Secrets | null): Reach {
  const head = manifestHead(store, connection);
  const held = secretNames(head).flatMap((name): [string, string][] => {
    const value = secrets?.get(secretOwner(connection), name);
    return value ? [[name, value]] : [];
  });
  const settings = JSON.parse(connection.settings) as JsonObject;
  return { head, target: connection.target, settings, secrets: new Map(held) };
}

/** Other settings or keys mean another database or account, though the program is the same. */
export function isSameServer(entry: HostEntry, file: string, reach: Reach): boolean {
  try {
    requireNamedTools(entry.filter);
    if (entry.url) return isSameRemote(entry.url, entry.headers, reach);
    return isSameProgram(entry, file, reach);
  } catch (error) {
    // An entry that could not be imported is none of the connections.
    if (error instanceof Refusal) return false;
    throw error;
  }
}
