import type { Store } from '#electron/store/store.ts';
import type { CallPolicy, ToolFilter } from '#shared/contract/connections.ts';
import type { ConnectionRow } from './connection-rows.ts';

export function filterOf(store: Store, { id, filterMode }: ConnectionRow): ToolFilter {
  const tools = store.column<string>(
    'SELECT name FROM filter_names WHERE connection_id = ? ORDER BY name',
    id,
  );
  return { mode: filterMode, tools };
}

export function policyOf(store: Store, connection: ConnectionRow): CallPolicy {
  return {
    default: connection.approval,
    overrides: store.all(
      'SELECT name AS tool, mode FROM approval_overrides WHERE connection_id = ? ORDER BY name',
      connection.id,
    ),
    timeoutSeconds: connection.timeoutSeconds,
    logPayloads: !!connection.logPayloads,
  };
}
