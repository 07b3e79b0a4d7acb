import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { definitionById, headOf } from '#electron/catalogue/definition-rows.ts';
import { filterOf } from '#electron/catalogue/rule-rows.ts';
import { secretNames } from '#electron/connect/delivery.ts';
import type { Store } from '#electron/store/store.ts';
import type { CompiledConnection } from '#shared/contract/agents.ts';
import type { AgentRow } from './agent-rows.ts';
import type { Content } from './version-rows.ts';

/** Credentials are named from the manifest, so nothing in the vault can change a version. */
function compileConnection(store: Store, connection: ConnectionRow): CompiledConnection {
  const { id, name, slug, definitionKey, credentialAlias } = connection;
  const head = headOf(definitionById(store, connection.definitionId));
  return {
    id,
    name,
    slug,
    definition: definitionKey,
    filter: filterOf(store, connection),
    credentials: {
      alias: credentialAlias,
      secrets: secretNames(head).toSorted(),
      oauth: !!head.oauth,
    },
  };
}

/** Equal drafts give equal JSON: nothing here depends on time, health or the order of attaching. */
export function compile(
  store: Store,
  { name, instructions }: AgentRow,
  attached: ConnectionRow[],
): Content {
  const compiled = (personal: boolean): CompiledConnection[] =>
    attached
      .filter((connection) => !!connection.personal === personal)
      .map((connection) => compileConnection(store, connection));
  return {
    artifact: { format: 1, name, instructions, connections: compiled(false) },
    personalConnections: compiled(true),
  };
}
