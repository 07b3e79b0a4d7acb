import { mayApprove } from '#electron/catalogue/approvers.ts';
import { auditConnection, requireConnection } from '#electron/catalogue/connection-scope.ts';
import {
  approveFirstListing,
  forgetAcceptance,
  saveAcceptance,
} from '#electron/catalogue/drift.ts';
import { refreshOffer } from '#electron/catalogue/offers.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { diffFields } from '#electron/manifests/diff.ts';
import { collect } from '#electron/manifests/problems.ts';
import { toolProblems } from '#electron/manifests/tools.ts';
import { Refusal } from '#shared/errors.ts';
import type { Tool } from '#shared/manifest.ts';
import type { Application } from './application.ts';
import { acceptanceOf } from './export.ts';
import type { ConnectionEntry } from './format.ts';

function requireTools(listed: unknown[]): Tool[] {
  const names = new Set<unknown>();
  refuseProblems(
    listed.flatMap((tool, index) =>
      collect(toolProblems(tool, `$.acceptedTools[${index}]`, names)),
    ),
  );
  return listed as Tool[];
}

/** Each tool as it was accepted, or null where its absence was. */
function decisions(accepted: Tool[], retired: string[]): Record<string, Tool | null> {
  return Object.fromEntries<Tool | null>([
    ...retired.map((name) => [name, null] as const),
    // The store keeps no such field, so it would differ for ever.
    ...accepted.map((tool) => [tool.name, { ...tool, connection: undefined }] as const),
  ]);
}

/** Accepts tools as a review of drift does, under the same right, but with no server to ask. */
export function applyAcceptance({ context, brain }: Application, entry: ConnectionEntry): void {
  const { store } = context;
  const found = requireConnection(context, { brain: brain.id, connection: entry.name });
  const { id, definitionKey } = found.connection;
  const held = acceptanceOf(store, id);
  const accepted = entry.acceptedTools ? requireTools(entry.acceptedTools) : held.acceptedTools;
  const changes = diffFields(
    decisions(held.acceptedTools, held.retiredTools),
    decisions(accepted, entry.retiredTools ?? held.retiredTools),
  );
  if (changes.length === 0) return;
  if (!mayApprove(context, found)) {
    throw new Refusal(
      'forbidden',
      `The installation owner approves the tools of "${definitionKey}". Leave out acceptedTools and retiredTools, or have them apply this file as an admin of this Brain.`,
    );
  }

  const tools = changes.map(({ field }) => field);
  forgetAcceptance(store, id, tools);
  for (const { field: name, after } of changes) {
    if (after !== undefined) saveAcceptance(store, id, name, after as Tool | null);
  }
  approveFirstListing(store, id, false);
  refreshOffer(store, id);
  auditConnection(context, 'connection.accept', found.connection, { tools });
}
