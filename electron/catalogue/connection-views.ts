import { namedEnvironment } from '#electron/access/environments.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { named } from '#electron/store/values.ts';
import type {
  ConnectionConfiguration,
  ConnectionDetail,
  ConnectionSummary,
} from '#shared/contract/connections.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { type ConnectionRow, connectionsInScope } from './connection-rows.ts';
import {
  mayConfigure,
  requireConnection,
  requireScope,
  type ScopedConnection,
} from './connection-scope.ts';
import { profilesHolding } from './profile-rows.ts';
import { hasAnyRight, standingOf } from './rights.ts';

export function summariseConnection(store: Store, row: ConnectionRow): ConnectionSummary {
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
    revision,
  };
}

function configurationOf(row: ConnectionRow): ConnectionConfiguration {
  const { target, placement, runner, credentialAlias, misfit } = row;
  const settings = JSON.parse(row.settings) as JsonObject;
  return { target, placement, runner, credentialAlias, settings, misfit };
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
    ...summariseConnection(context.store, connection),
    configuration: mayConfigure(scope) ? configurationOf(connection) : null,
    profiles: visibleProfiles.map(named),
  };
}

function listConnections(
  context: Context,
  input: Parsed<'connection.list'>,
): Output<'connection.list'> {
  const rows = connectionsInScope(context.store, requireScope(context, input).id);
  return { connections: rows.map((row) => summariseConnection(context.store, row)) };
}

export const connectionViewHandlers = {
  'connection.list': listConnections,
  'connection.get': (context, input) =>
    describeConnection(context, requireConnection(context, input)),
} satisfies Partial<Handlers>;
