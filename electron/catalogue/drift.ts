import { diffTools } from '#electron/manifests/diff.ts';
import { flag, type Store } from '#electron/store/store.ts';
import type { ProbeReport } from '#shared/contract/health.ts';
import type { Tool, ToolsDiff } from '#shared/manifest.ts';
import { findListing, listedTools } from './listings.ts';
import { refreshOffer } from './offers.ts';
import { addTool, approvedFor } from './tools.ts';

/** How the last listing differs from the approved tools. Without a listing, it does not. */
export function driftOf(store: Store, connectionId: string): ToolsDiff {
  if (!findListing(store, connectionId)) return { added: [], changed: [], removed: [] };
  return diffTools(approvedFor(store, connectionId), listedTools(store, connectionId));
}

export function namesByKind({ added, changed, removed }: ToolsDiff): ProbeReport['drift'] {
  return {
    added: added.map(({ name }) => name),
    changed: changed.map(({ name }) => name),
    removed,
  };
}

export function namesIn(diff: ToolsDiff): string[] {
  return Object.values(namesByKind(diff)).flat();
}

/** Leaves it to the definition again whether, and as what, these tools are approved. */
export function forgetAcceptance(store: Store, connectionId: string, names: string[]): void {
  for (const name of names) {
    store.run('DELETE FROM tools WHERE connection_id = ? AND name = ?', connectionId, name);
    store.run('DELETE FROM retired_tools WHERE connection_id = ? AND name = ?', connectionId, name);
  }
}

/** Null accepts the tool's absence. It follows `forgetAcceptance`, and `refreshOffer` follows it. */
export function saveAcceptance(
  store: Store,
  connectionId: string,
  name: string,
  tool: Tool | null,
): void {
  if (tool) addTool(store, { connectionId }, tool);
  else store.run('INSERT INTO retired_tools VALUES (?, ?)', connectionId, name);
}

/** Approves these tools as they were last listed, or their absence, for this connection alone. */
export function acceptDrift(store: Store, connectionId: string, names: string[]): void {
  const listed = new Map<string, Tool>();
  for (const tool of listedTools(store, connectionId)) listed.set(tool.name, tool);
  forgetAcceptance(store, connectionId, names);
  for (const name of names) saveAcceptance(store, connectionId, name, listed.get(name) ?? null);
  refreshOffer(store, connectionId);
}

/** Has the connection take its approved tools from its next successful probe, with no review. */
export function approveFirstListing(store: Store, connectionId: string, approves = true): void {
  store.run(
    'UPDATE connections SET approves_first_listing = ? WHERE id = ?',
    flag(approves),
    connectionId,
  );
}
