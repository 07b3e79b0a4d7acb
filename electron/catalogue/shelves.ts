import type { Store } from '#electron/store/store.ts';
import type { Unavailability } from '#shared/contract/connections.ts';
import type { Named } from '#shared/contract/fields.ts';
import { CONNECTIONS_AND_DEFINITIONS, UNAVAILABLE } from './connection-rows.ts';

/** A connection as its users know it: a name, and so many tools. */
export interface Shelf extends Named {
  toolCount: number;
  unavailable: Unavailability | null;
}

/** A profile's connections, or one person's own. */
export type Collection = { profileId: string } | { accountId: string };

const SHELF = `json_array(c.id, c.name, tool_count, ${UNAVAILABLE})`;
type ShelfRow = [id: string, name: string, toolCount: number, unavailable: Unavailability | null];

// One row of JSON crosses from SQLite several times faster than twenty rows of columns.
const SHELVES = `SELECT json_group_array(${SHELF} ORDER BY name_key)
  FROM ${CONNECTIONS_AND_DEFINITIONS}`;
const OF_PROFILE = `${SHELVES} JOIN profile_connections ON connection_id = c.id WHERE profile_id = ?`;
const OF_PERSON = `${SHELVES} WHERE scope_id = ?`;

/** In a stable order. */
export function shelvesOf(store: Store, collection: Collection): Shelf[] {
  const [json = '[]'] =
    'profileId' in collection
      ? store.column<string>(OF_PROFILE, collection.profileId)
      : store.column<string>(OF_PERSON, collection.accountId);
  return (JSON.parse(json) as ShelfRow[]).map(([id, name, toolCount, unavailable]) => ({
    id,
    name,
    toolCount,
    unavailable,
  }));
}

export function countTools(shelves: Shelf[]): number {
  return shelves.reduce((sum, shelf) => sum + (shelf.unavailable ? 0 : shelf.toolCount), 0);
}
