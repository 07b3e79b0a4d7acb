import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { definitionById, headOf } from '#electron/catalogue/definition-rows.ts';
import { findListing } from '#electron/catalogue/listings.ts';
import { passes } from '#electron/catalogue/tool-filter.ts';
import { Outlet } from '#electron/gateway/outlet.ts';
import type { Store } from '#electron/store/store.ts';
import { nameKey, quoted } from '#electron/store/values.ts';
import type { Replaceable } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';
import type { ManifestHead, ManifestValue } from '#shared/manifest.ts';
import { programName } from './command-line.ts';
import { countPlaintextKeys } from './describe.ts';
import type { HostEntry, Value } from './entry.ts';
import { splitAddress } from './import/address.ts';
import { folderOf } from './import/paths.ts';
import { shown } from './values.ts';

/** What either side fills in later cannot be compared, so it agrees with anything. */
function agrees(value: Value, approved: ManifestValue | undefined): boolean {
  if (typeof approved !== 'string') return approved !== undefined;
  return value.some(({ kind }) => kind !== 'text') || shown(value) === approved;
}

function withoutQuery(address: string): string {
  return (URL.parse(address)?.href ?? address).replace(/\/?(?:[?#].*)?$/, '');
}

function sortedQuery(address: string): string {
  const query = new URLSearchParams(URL.parse(address)?.search);
  query.sort();
  return query.toString();
}

/** A query may name a project or a team, so only its secrets and placeholders do not count. */
function isSameAddress(url: Value, target: string): boolean {
  const address = shown(splitAddress(url).target);
  return (
    withoutQuery(address) === withoutQuery(target) && sortedQuery(address) === sortedQuery(target)
  );
}

function isSameLaunch(entry: HostEntry, connection: ConnectionRow, head: ManifestHead): boolean {
  if (entry.url) return isSameAddress(entry.url, connection.target);
  if (!entry.command || !head.command) return false;
  return (
    programName(shown(entry.command)) === programName(head.command) &&
    (folderOf(entry, shown(entry.command)) ?? head.cwd) === head.cwd &&
    entry.args.length === head.arguments.length &&
    entry.args.every((value, index) => agrees(value, head.arguments[index])) &&
    entry.env.every(([name, value]) => agrees(value, head.environment?.[name] ?? shown(value)))
  );
}

function isSameServer(entry: HostEntry, connection: ConnectionRow, head: ManifestHead): boolean {
  try {
    return isSameLaunch(entry, connection, head);
  } catch (error) {
    // An entry that could not be imported is none of the connections.
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function reasonToKeep(store: Store, entry: HostEntry, connection: ConnectionRow): string | null {
  const outlet = new Outlet(store, connection, connection.slug);
  if (outlet.unavailability) return outlet.unavailability;
  const hidden = outlet
    .offered()
    .flatMap(([, { name }]) => (passes(entry.filter, name) ? [] : name));
  if (hidden.length > 0) {
    return `It hides ${quoted(hidden)}, which "${connection.name}" offers. Set that connection's filter first.`;
  }
  const offers = findListing(store, connection.id)?.offers;
  if (!offers) return `"${connection.name}" has not been reached yet. Test that connection first.`;
  const extras = (['resources', 'prompts'] as const).filter((extra) => offers[extra]);
  if (extras.length === 0) return null;
  return `It also offers ${extras.join(' and ')}, which Brain Catalogue does not carry.`;
}

/** The entries that these connections stand in for, and those that were `asked` for by id. */
export function findReplaceable(
  store: Store,
  entries: HostEntry[],
  connections: ConnectionRow[],
  asked: string[],
): Replaceable[] {
  const standIns = new Map<HostEntry, ConnectionRow>();
  for (const connection of connections) {
    const head = headOf(definitionById(store, connection.definitionId));
    const isNamesake = (entry: HostEntry): boolean =>
      nameKey(entry.name) === nameKey(connection.name);
    const same = entries.filter((entry) => isSameServer(entry, connection, head));
    // Entries that differ only in their keys are different accounts, which the name tells apart.
    const likely = same.some(isNamesake) ? same.filter(isNamesake) : same;
    const named = entries.filter(
      (entry) => asked.includes(entry.id) && (isNamesake(entry) || same.includes(entry)),
    );
    for (const entry of [...likely, ...named]) {
      if (!standIns.has(entry) || isNamesake(entry)) standIns.set(entry, connection);
    }
  }
  return entries.flatMap((entry) => {
    const connection = standIns.get(entry);
    if (!connection && !asked.includes(entry.id)) return [];
    return {
      id: entry.id,
      connection: connection?.name ?? null,
      plaintextKeys: countPlaintextKeys([entry]),
      keep: connection ? reasonToKeep(store, entry, connection) : null,
    };
  });
}
