import type { Flag, Store } from '#electron/store/store.ts';
import { nameKey } from '#electron/store/values.ts';
import type {
  ApprovalMode,
  HealthState,
  ToolFilter,
  Unavailability,
} from '#shared/contract/connections.ts';
import type { Placement, Transport } from '#shared/manifest.ts';

/** What is stored of a connection when a person adds or edits it. */
export interface ConnectionFields {
  id: string;
  /** The Brain or, for a personal connection, the account. */
  scopeId: string;
  personal: Flag;
  definitionId: string;
  name: string;
  slug: string;
  description: string;
  environmentId: string | null;
  target: string;
  /** Unless the installation owner chose the target, it may reach public addresses only. */
  publicOnly: Flag;
  placement: Placement;
  runner: string | null;
  credentialAlias: string | null;
  /** JSON text. */
  settings: string;
  enabled: Flag;
  restricted: Flag;
  misfit: string | null;
}

export interface ConnectionRow extends ConnectionFields {
  toolCount: number;
  revision: number;
  unavailable: Unavailability | null;
  definitionKey: string;
  definitionName: string;
  transport: Transport;
  health: HealthState;
  checkedAt: number | null;
  healthCause: string | null;
  driftCount: number;
  approvesFirstListing: Flag;
  filterMode: ToolFilter['mode'];
  approval: ApprovalMode;
  timeoutSeconds: number;
  logPayloads: Flag;
}

/** Why the connection `c`, of the definition `d`, is left out of discovery; or null. */
export const UNAVAILABLE = `CASE
  WHEN NOT c.enabled THEN 'connection_disabled'
  WHEN NOT d.enabled THEN 'definition_disabled'
  WHEN c.misfit IS NOT NULL THEN 'settings_invalid' END`;

export const CONNECTIONS_AND_DEFINITIONS =
  'connections c JOIN definitions d ON d.id = definition_id';

const CONNECTIONS = `SELECT c.id, scope_id AS scopeId, personal, definition_id AS definitionId,
  c.name, slug, description, environment_id AS environmentId, target, public_only AS publicOnly,
  placement, runner, credential_alias AS credentialAlias, settings, c.enabled, restricted, misfit,
  tool_count AS toolCount, c.revision, ${UNAVAILABLE} AS unavailable,
  d.key AS definitionKey, d.name AS definitionName, transport,
  health, checked_at AS checkedAt, health_cause AS healthCause, drift_count AS driftCount,
  approves_first_listing AS approvesFirstListing, filter_mode AS filterMode, approval,
  timeout_seconds AS timeoutSeconds, log_payloads AS logPayloads
  FROM ${CONNECTIONS_AND_DEFINITIONS}`;

export function connectionById(store: Store, id: string): ConnectionRow | undefined {
  return store.get(`${CONNECTIONS} WHERE c.id = ?`, id);
}

export function findConnection(
  store: Store,
  scopeId: string,
  reference: string,
): ConnectionRow | undefined {
  return store.get(
    `${CONNECTIONS} WHERE scope_id = @scopeId AND (c.id = @key OR name_key = @key)`,
    {
      scopeId,
      key: nameKey(reference),
    },
  );
}

export function connectionsInScope(store: Store, scopeId: string): ConnectionRow[] {
  return store.all(`${CONNECTIONS} WHERE scope_id = ? ORDER BY name_key`, scopeId);
}

export function connectionsOfDefinition(store: Store, definitionId: string): ConnectionRow[] {
  return store.all(`${CONNECTIONS} WHERE definition_id = ?`, definitionId);
}

export function connectionsOfProfile(store: Store, profileId: string): ConnectionRow[] {
  return store.all(
    `${CONNECTIONS} JOIN profile_connections ON connection_id = c.id
     WHERE profile_id = ? ORDER BY name_key`,
    profileId,
  );
}

export function saveConnection(store: Store, fields: ConnectionFields): ConnectionRow {
  store.run(
    `INSERT INTO connections (id, scope_id, personal, definition_id, name, name_key, slug,
       description, environment_id, target, public_only, placement, runner, credential_alias,
       settings, enabled, restricted, misfit)
     VALUES (@id, @scopeId, @personal, @definitionId, @name, @key, @slug,
       @description, @environmentId, @target, @publicOnly, @placement, @runner, @credentialAlias,
       @settings, @enabled, @restricted, @misfit)
     ON CONFLICT (id) DO UPDATE SET name = @name, name_key = @key, description = @description,
       environment_id = @environmentId, target = @target, public_only = @publicOnly,
       placement = @placement, runner = @runner, credential_alias = @credentialAlias,
       settings = @settings, enabled = @enabled, restricted = @restricted, misfit = @misfit,
       revision = revision + 1`,
    { ...fields, key: nameKey(fields.name) },
  );
  return connectionById(store, fields.id) as ConnectionRow;
}
