import { flag, type Store } from '#electron/store/store.ts';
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

/** Follow this with `refreshOffer`. */
export function saveFilter(store: Store, connectionId: string, { mode, tools }: ToolFilter): void {
  store.run(
    'UPDATE connections SET filter_mode = ?, revision = revision + 1 WHERE id = ?',
    mode,
    connectionId,
  );
  store.run('DELETE FROM filter_names WHERE connection_id = ?', connectionId);
  for (const name of tools) store.run('INSERT INTO filter_names VALUES (?, ?)', connectionId, name);
}

export function savePolicy(store: Store, connectionId: string, policy: CallPolicy): void {
  store.run(
    `UPDATE connections SET approval = ?, timeout_seconds = ?, log_payloads = ?,
       revision = revision + 1 WHERE id = ?`,
    policy.default,
    policy.timeoutSeconds,
    flag(policy.logPayloads),
    connectionId,
  );
  store.run('DELETE FROM approval_overrides WHERE connection_id = ?', connectionId);
  for (const { tool, mode } of policy.overrides) {
    store.run('INSERT INTO approval_overrides VALUES (?, ?, ?)', connectionId, tool, mode);
  }
}
