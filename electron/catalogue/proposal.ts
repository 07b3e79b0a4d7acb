import { diffTools } from '#electron/manifests/diff.ts';
import { validateManifest } from '#electron/manifests/inspect.ts';
import type { Store } from '#electron/store/store.ts';
import { quoted } from '#electron/store/values.ts';
import type { Proposal } from '#shared/contract/health.ts';
import { Refusal } from '#shared/errors.ts';
import type { ConnectionRow } from './connection-rows.ts';
import { definitionById, manifestOf } from './definition-rows.ts';
import { namesIn } from './drift.ts';
import { listedTools } from './listings.ts';

/**
 * An update replaces a connection's own acceptance only for the tools that it changes. So it cannot
 * settle a tool that the owner once accepted otherwise here, and that is as in the connector again.
 */
function beyondAnUpdate(names: string[]): string {
  return `No update of the connector settles ${quoted(names)}, which this connection has its own approval of. Make the installation owner a reader of this Brain to accept that, or add the connection anew.`;
}

/** The connector's manifest with these tools as last listed. It says nothing else of the connection. */
export function proposalFor(store: Store, connection: ConnectionRow, names: string[]): Proposal {
  const approved = manifestOf(store, definitionById(store, connection.definitionId));
  const listed = new Map(listedTools(store, connection.id).map((tool) => [tool.name, tool]));
  // By name, so that a changed tool keeps its place.
  const tools = new Map(approved.tools.map((tool) => [tool.name, tool]));
  for (const name of names) {
    const tool = listed.get(name);
    if (tool) tools.set(name, tool);
    else tools.delete(name);
  }
  const { manifest } = validateManifest({ ...approved, tools: [...tools.values()] });

  const settled = namesIn(diffTools(approved.tools, manifest.tools));
  const left = names.filter((name) => !settled.includes(name));
  if (settled.length === 0) throw new Refusal('conflict', beyondAnUpdate(left), { names: left });
  return { manifest, warning: left.length > 0 ? beyondAnUpdate(left) : null };
}
