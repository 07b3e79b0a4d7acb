import { requireActive } from '#electron/access/membership.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { quoted } from '#electron/store/values.ts';
import type { CachedTool, CachedTools, Drift, Proposal } from '#shared/contract/health.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { Tool } from '#shared/manifest.ts';
import { mayApprove, referralFor } from './approvers.ts';
import {
  auditConnection,
  requireConfigurer,
  requireConnection,
  type ScopedConnection,
} from './connection-scope.ts';
import { acceptDrift, driftOf, namesByKind, namesIn } from './drift.ts';
import { findListing } from './listings.ts';
import { offeredNames } from './offers.ts';
import { proposalFor } from './proposal.ts';
import { approvedFor } from './tools.ts';

function requireReviewable(context: Context, input: Parsed<'connection.drift'>): ScopedConnection {
  const found = requireConnection(context, input);
  if (!mayApprove(context, found)) requireConfigurer(found.scope, "review a connection's tools");
  return found;
}

function describeDrift(context: Context, found: ScopedConnection): Drift {
  const { id } = found.connection;
  const isArchived = !!found.scope.brain?.archived;
  const isApprover = mayApprove(context, found);
  return {
    diff: driftOf(context.store, id),
    listing: findListing(context.store, id)?.digest ?? null,
    mayAccept: isApprover && !isArchived,
    referral: isApprover || isArchived ? null : referralFor(context, found),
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

/** The chosen tools, or else all that have drifted. */
function requireDrifted(store: Store, connectionId: string, chosen?: string[]): string[] {
  const drifted = namesIn(driftOf(store, connectionId));
  const tools = [...new Set(chosen ?? drifted)];
  const names = tools.filter((name) => !drifted.includes(name));
  if (names.length === 0) return tools;
  const message = `There is no change to accept for ${quoted(names)}. Check the names.`;
  throw new Refusal('conflict', message, { names });
}

function accept(context: Context, input: Parsed<'connection.accept'>): Drift {
  const { store } = context;
  const found = requireReviewable(context, input);
  const { scope, connection } = found;
  if (!mayApprove(context, found))
    throw new Refusal('forbidden', referralFor(context, found).remedy);
  if (scope.brain) requireActive(scope.brain);
  if (findListing(store, connection.id)?.digest !== input.listing) {
    throw new Refusal(
      'stale',
      "The server's tools have changed since this review. Review them again.",
    );
  }

  const tools = requireDrifted(store, connection.id, input.tools);
  if (tools.length > 0) {
    acceptDrift(store, connection.id, tools);
    auditConnection(context, 'connection.accept', connection, { tools, listing: input.listing });
  }
  return describeDrift(context, found);
}

function propose(context: Context, input: Parsed<'connection.propose'>): Proposal {
  const { store } = context;
  const { connection } = requireReviewable(context, input);
  const tools = requireDrifted(store, connection.id, input.tools);
  if (tools.length > 0) return proposalFor(store, connection, tools);
  throw new Refusal('conflict', `"${connection.name}" has no drift. Test it to look for changes.`);
}

export const reviewHandlers = {
  'connection.tools': cachedTools,
  'connection.drift': (context, input) => describeDrift(context, requireReviewable(context, input)),
  'connection.accept': accept,
  'connection.propose': propose,
} satisfies Partial<Handlers>;
