import { namedEnvironment } from '#electron/access/environments.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { instant, named } from '#electron/store/values.ts';
import type {
  ConnectionConfiguration,
  ConnectionDetail,
  ConnectionSummary,
} from '#shared/contract/connections.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { byName } from '#shared/name-order.ts';
import { type ConnectionRow, connectionsInScope } from './connection-rows.ts';
import {
  mayConfigure,
  requireConnection,
  requireScope,
  type ScopedConnection,
} from './connection-scope.ts';
import { agentsUsing } from './connection-uses.ts';
import { profilesHolding } from './profile-rows.ts';
import { hasAnyRight, standingOf } from './rights.ts';
import { filterOf, policyOf } from './rule-rows.ts';

/** A cause may quote a command, an address or stderr, so it is for those who may configure. */
export function summariseConnection(
  store: Store,
  row: ConnectionRow,
  { withCause = false } = {},
): ConnectionSummary {
  const { id, name, slug, description, transport, unavailable, toolCount, revision } = row;
  return {
    id,
    name,
    slug,
    description,
    personal: !!row.personal,
    definition: { key: row.definitionKey, name: row.definitionName },
    transport,
    environment: namedEnvironment(store, row.environmentId),
    enabled: !!row.enabled,
    restricted: !!row.restricted,
    unavailable,
    toolCount,
    health: {
      state: row.health,
      checkedAt: instant(row.checkedAt),
      cause: withCause ? row.healthCause : null,
    },
    driftCount: row.driftCount,
    revision,
  };
}

function configurationOf(store: Store, row: ConnectionRow): ConnectionConfiguration {
  const { target, placement, runner, credentialAlias, misfit } = row;
  const settings = JSON.parse(row.settings) as JsonObject;
  const rules = { filter: filterOf(store, row), policy: policyOf(store, row) };
  return { target, placement, runner, credentialAlias, settings, misfit, ...rules };
}

export function describeConnection(
  context: Context,
  { scope, connection }: ScopedConnection,
): ConnectionDetail {
  const { brain } = scope;
  const visibleProfiles = profilesHolding(context.store, connection.id).filter(
    (profile) => brain && hasAnyRight(standingOf(context, brain, profile.id).effective),
  );
  return {
    ...summariseConnection(context.store, connection, { withCause: mayConfigure(scope) }),
    configuration: mayConfigure(scope) ? configurationOf(context.store, connection) : null,
    profiles: byName(visibleProfiles).map(named),
    agents: byName(agentsUsing(context, connection)),
  };
}

function listConnections(
  context: Context,
  input: Parsed<'connection.list'>,
): Output<'connection.list'> {
  const scope = requireScope(context, input);
  const rows = byName(connectionsInScope(context.store, scope.id));
  const options = { withCause: mayConfigure(scope) };
  return { connections: rows.map((row) => summariseConnection(context.store, row, options)) };
}

export const connectionViewHandlers = {
  'connection.list': listConnections,
  'connection.get': (context, input) =>
    describeConnection(context, requireConnection(context, input)),
} satisfies Partial<Handlers>;
