import { hash } from 'node:crypto';
import { canonicalJson, toolFingerprint } from '#electron/manifests/fingerprint.ts';
import { type Flag, flag, type Store } from '#electron/store/store.ts';
import type { SetAsideTool, Tool } from '#shared/manifest.ts';

/** What a server listed, apart from its tools. */
export interface ListingFacts {
  setAside: SetAsideTool[];
  offers: { resources: boolean; prompts: boolean };
}

type SeenListing = ListingFacts & { tools: Tool[] };

export function findListing(
  store: Store,
  connectionId: string,
): (ListingFacts & { digest: string }) | undefined {
  const row = store.get<{ digest: string; resources: Flag; prompts: Flag; setAside: string }>(
    `SELECT digest, has_resources AS resources, has_prompts AS prompts, set_aside AS setAside
     FROM listings WHERE connection_id = ?`,
    connectionId,
  );
  if (!row) return undefined;
  return {
    digest: row.digest,
    setAside: JSON.parse(row.setAside) as SetAsideTool[],
    offers: { resources: !!row.resources, prompts: !!row.prompts },
  };
}

export function listedTools(store: Store, connectionId: string): Tool[] {
  return store
    .column<string>(
      'SELECT json FROM listed_tools WHERE connection_id = ? ORDER BY name',
      connectionId,
    )
    .map((json) => JSON.parse(json) as Tool);
}

/** The order in which a server lists its tools is no difference. */
function digestOf({ tools, setAside, offers }: SeenListing): string {
  const unordered = (items: object[]): string[] => items.map(canonicalJson).sort();
  return hash('sha256', canonicalJson([unordered(tools), unordered(setAside), offers]));
}

/** Returns whether it differs from the last listing. If so, follow this with `refreshOffer`. */
export function saveListing(store: Store, connectionId: string, listing: SeenListing): boolean {
  const digest = digestOf(listing);
  if (findListing(store, connectionId)?.digest === digest) return false;
  store.run('DELETE FROM listings WHERE connection_id = ?', connectionId);
  store.run(
    `INSERT INTO listings (connection_id, digest, has_resources, has_prompts, set_aside)
     VALUES (?, ?, ?, ?, ?)`,
    connectionId,
    digest,
    flag(listing.offers.resources),
    flag(listing.offers.prompts),
    JSON.stringify(listing.setAside),
  );
  for (const tool of listing.tools) {
    store.run(
      'INSERT INTO listed_tools (connection_id, name, fingerprint, json) VALUES (?, ?, ?, ?)',
      connectionId,
      tool.name,
      toolFingerprint(tool),
      JSON.stringify(tool),
    );
  }
  return true;
}
