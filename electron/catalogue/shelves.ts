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

const SHELVES = `SELECT c.id, c.name, tool_count AS toolCount, ${UNAVAILABLE} AS unavailable
  FROM ${CONNECTIONS_AND_DEFINITIONS}`;
const OF_PROFILE = `${SHELVES} JOIN profile_connections ON connection_id = c.id
  WHERE profile_id = ? ORDER BY name_key`;
const OF_PERSON = `${SHELVES} WHERE scope_id = ? ORDER BY name_key`;

/** In a stable order. */
export function shelvesOf(store: Store, collection: Collection): readonly Shelf[] {
  const [sql, id] =
    'profileId' in collection
      ? [OF_PROFILE, collection.profileId]
      : [OF_PERSON, collection.accountId];
  return store.remember(`shelves ${id}`, () => store.all<Shelf>(sql, id));
}

export function countTools(shelves: readonly Shelf[]): number {
  return shelves.reduce((sum, shelf) => sum + (shelf.unavailable ? 0 : shelf.toolCount), 0);
}

/** A rule of thumb for English text and JSON. Each model's tokeniser differs. */
const BYTES_PER_TOKEN = 4;

/** Roughly how much of a model's context the listing of a profile's tools takes. */
export function estimateTokens(store: Store, profileId: string): number {
  const bytes = store.count(
    `SELECT total(tool_bytes) FROM ${CONNECTIONS_AND_DEFINITIONS}
     JOIN profile_connections ON connection_id = c.id
     WHERE profile_id = ? AND ${UNAVAILABLE} IS NULL`,
    profileId,
  );
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
