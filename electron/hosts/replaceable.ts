import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { findListing } from '#electron/catalogue/listings.ts';
import { passes } from '#electron/catalogue/tool-filter.ts';
import { Outlet } from '#electron/gateway/outlet.ts';
import type { Store } from '#electron/store/store.ts';
import { nameKey, quoted } from '#electron/store/values.ts';
import type { Secrets } from '#electron/vault/secrets.ts';
import type { Replaceable } from '#shared/contract/hosts.ts';
import { countPlaintextKeys } from './describe.ts';
import type { HostEntry } from './entry.ts';
import { destinationOf, isSameServer, lackedValues } from './same-server.ts';

interface Stores {
  store: Store;
  secrets: Secrets | null;
}

function reasonToKeep(
  { store, secrets }: Stores,
  file: string,
  entry: HostEntry,
  connection: ConnectionRow,
): string | null {
  const outlet = new Outlet(store, connection, connection.slug);
  if (outlet.unavailability) return outlet.unavailability;
  const lacked = lackedValues(entry, file, destinationOf(store, connection, secrets));
  if (lacked.length > 0) {
    return `The host fills in ${quoted(lacked)}, which "${connection.name}" has no value for. Complete that connection first.`;
  }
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
  stores: Stores,
  { file, entries }: { file: string; entries: HostEntry[] },
  connections: ConnectionRow[],
  asked: string[],
): Replaceable[] {
  const standIns = new Map<HostEntry, ConnectionRow>();
  for (const connection of connections) {
    const destination = destinationOf(stores.store, connection, stores.secrets);
    const isNamesake = (entry: HostEntry): boolean =>
      nameKey(entry.name) === nameKey(connection.name);
    const same = entries.filter((entry) => isSameServer(entry, file, destination));
    // Entries that differ only in a placeholder are different accounts, which the name tells apart.
    const likely = same.some(isNamesake) ? same.filter(isNamesake) : same;
    for (const entry of [...likely, ...same.filter(({ id }) => asked.includes(id))]) {
      if (!standIns.has(entry) || isNamesake(entry)) standIns.set(entry, connection);
    }
  }
  return entries.flatMap((entry) => {
    if (!standIns.has(entry) && !asked.includes(entry.id)) return [];
    const connection =
      standIns.get(entry) ?? connections.find(({ name }) => nameKey(name) === nameKey(entry.name));
    return {
      id: entry.id,
      connection: connection?.name ?? null,
      plaintextKeys: countPlaintextKeys([entry]),
      keep: connection ? reasonToKeep(stores, file, entry, connection) : null,
    };
  });
}
