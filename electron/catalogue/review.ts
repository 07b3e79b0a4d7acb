import { requireActive } from '#electron/access/membership.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { maySelfServe } from '#electron/lanes/policy.ts';
import { quoted } from '#electron/store/values.ts';
import type { CachedTool, CachedTools, Drift } from '#shared/contract/health.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { Tool } from '#shared/manifest.ts';
import {
  auditConnection,
  mayConfigure,
  requireConfigurer,
  requireConnection,
  type ScopedConnection,
} from './connection-scope.ts';
import { definitionById, isInstallationWide } from './definition-rows.ts';
import { acceptDrift, driftOf, namesByKind, namesIn } from './drift.ts';
import { findListing } from './listings.ts';
import { offeredNames } from './offers.ts';
import { approvedFor } from './tools.ts';

/** A definition that is visible in one place alone is for whoever may add a server there. */
export function mayApprove(context: Context, { scope, connection }: ScopedConnection): boolean {
  const definition = definitionById(context.store, connection.definitionId);
  if (isInstallationWide(definition)) return context.caller.account.isOwner;
  return mayConfigure(scope) && maySelfServe(context);
}

function requireReviewable(context: Context, input: Parsed<'connection.drift'>): ScopedConnection {
  const found = requireConnection(context, input);
  if (!mayApprove(context, found)) requireConfigurer(found.scope, "review a connection's tools");
  return found;
}

function describeDrift(context: Context, found: ScopedConnection): Drift {
  const { id } = found.connection;
  return {
    diff: driftOf(context.store, id),
    listing: findListing(context.store, id)?.digest ?? null,
    mayAccept: mayApprove(context, found) && !found.scope.brain?.archived,
  };
}

function cachedTools(context: Context, input: Parsed<'connection.tools'>): CachedTools {
  const { store } = context;
  const { id } = requireReviewable(context, input).connection;
  const diff = driftOf(store, id);
  const offered = new Set(offeredNames(store, id));
  const kinds = new Map<string, CachedTool['drift']>();
  for (const [kind, names] of Object.entries(namesByKind(diff))) {
    for (const name of names) kinds.set(name, kind as CachedTool['drift']);
  }

  function withState(tool: Tool): CachedTool {
    const drift = kinds.get(tool.name) ?? null;
    if (drift) return { tool, state: 'withheld', drift };
    return { tool, state: offered.has(tool.name) ? 'offered' : 'filtered', drift };
  }

  const tools = [...approvedFor(store, id), ...diff.added];
  tools.sort((one, other) => (one.name < other.name ? -1 : 1));
  const { setAside = [], offers = null } = findListing(store, id) ?? {};
  return { tools: tools.map(withState), setAside, offers };
}

function accept(context: Context, input: Parsed<'connection.accept'>): Drift {
  const { store } = context;
  const found = requireReviewable(context, input);
  const { scope, connection } = found;
  if (!mayApprove(context, found)) {
    throw new Refusal(
      'forbidden',
      `The installation owner approves the tools of "${connection.definitionKey}". Ask them to accept the change, or to update the connector.`,
    );
  }
  if (scope.brain) requireActive(scope.brain);
  if (findListing(store, connection.id)?.digest !== input.listing) {
    throw new Refusal(
      'stale',
      "The server's tools have changed since this review. Review them again.",
    );
  }

  const drifted = namesIn(driftOf(store, connection.id));
  const tools = [...new Set(input.tools ?? drifted)];
  const names = tools.filter((name) => !drifted.includes(name));
  if (names.length > 0) {
    const message = `There is no change to accept for ${quoted(names)}. Check the names.`;
    throw new Refusal('conflict', message, { names });
  }
  if (tools.length > 0) {
    acceptDrift(store, connection.id, tools);
    auditConnection(context, 'connection.accept', connection, { tools, listing: input.listing });
  }
  return describeDrift(context, found);
}

export const reviewHandlers = {
  'connection.tools': cachedTools,
  'connection.drift': (context, input) => describeDrift(context, requireReviewable(context, input)),
  'connection.accept': accept,
} satisfies Partial<Handlers>;
