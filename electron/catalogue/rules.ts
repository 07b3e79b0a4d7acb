import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import type { CallPolicy, ConnectionDetail, ToolFilter } from '#shared/contract/connections.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import {
  auditConnection,
  configureConnection,
  requireConnectionIn,
  type ScopedConnection,
} from './connection-scope.ts';
import { describeConnection } from './connection-views.ts';
import { refreshOffer } from './offers.ts';
import { filterOf, policyOf, saveFilter, savePolicy } from './rule-rows.ts';

function describeAfresh(
  context: Context,
  { scope, connection }: ScopedConnection,
): ConnectionDetail {
  const saved = requireConnectionIn(context.store, scope.id, connection.id);
  return describeConnection(context, { scope, connection: saved });
}

function setFilter(context: Context, input: Parsed<'connection.setFilter'>): ConnectionDetail {
  const { store } = context;
  const found = configureConnection(context, input);
  const { connection } = found;
  requireRevision(context, connection.revision, input.revision);
  const tools = input.mode === 'all' ? [] : [...new Set(input.tools)].sort();
  const filter: ToolFilter = { mode: input.mode, tools };

  if (canonicalJson(filter) !== canonicalJson(filterOf(store, connection))) {
    saveFilter(store, connection.id, filter);
    refreshOffer(store, connection.id);
    auditConnection(context, 'connection.setFilter', connection, filter);
  }
  return describeAfresh(context, found);
}

function orderedOverrides(overrides: CallPolicy['overrides']): CallPolicy['overrides'] {
  const byTool = new Map<string, CallPolicy['overrides'][number]>();
  for (const override of overrides) {
    const { tool, mode } = override;
    if ((byTool.get(tool)?.mode ?? mode) !== mode) {
      throw new Refusal('invalid', `"${tool}" has two different overrides. Keep one.`);
    }
    byTool.set(tool, override);
  }
  return [...byTool.values()].sort((one, other) => (one.tool < other.tool ? -1 : 1));
}

function setPolicy(context: Context, input: Parsed<'connection.setPolicy'>): ConnectionDetail {
  const { store } = context;
  const found = configureConnection(context, input);
  const { connection } = found;
  requireRevision(context, connection.revision, input.revision);
  const current = policyOf(store, connection);
  const policy: CallPolicy = {
    default: input.default ?? current.default,
    overrides: orderedOverrides(input.overrides ?? current.overrides),
    timeoutSeconds: input.timeoutSeconds ?? current.timeoutSeconds,
    logPayloads: input.logPayloads ?? current.logPayloads,
  };

  if (canonicalJson(policy) !== canonicalJson(current)) {
    savePolicy(store, connection.id, policy);
    auditConnection(context, 'connection.setPolicy', connection, policy);
  }
  return describeAfresh(context, found);
}

export const ruleHandlers = {
  'connection.setFilter': setFilter,
  'connection.setPolicy': setPolicy,
} satisfies Partial<Handlers>;
