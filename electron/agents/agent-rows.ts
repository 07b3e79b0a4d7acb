import { isAdmin, type Membership } from '#electron/access/membership.ts';
import { connectionById, type ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey } from '#electron/store/values.ts';
import type { AgentSummary } from '#shared/contract/agents.ts';
import { Refusal } from '#shared/errors.ts';

export interface AgentRow extends AgentSummary {
  brainId: string;
  /** The draft's. */
  instructions: string;
  revision: number;
}

const SUMMARY = `id, name, (SELECT max(number) FROM agent_versions
  WHERE agent_id = agents.id AND retired_at IS NULL) AS version`;

export function findAgent(store: Store, brainId: string, reference: string): AgentRow | undefined {
  return store.get(
    `SELECT ${SUMMARY}, brain_id AS brainId, instructions, revision FROM agents
     WHERE brain_id = @brainId AND ${BY_KEY} ORDER BY id = @key DESC`,
    { brainId, key: nameKey(reference) },
  );
}

/** Until it is published, an Agent exists only for admins. */
export function isVisible(brain: Membership, agent: AgentSummary): boolean {
  return agent.version !== null || isAdmin(brain);
}

export function visibleAgents(store: Store, brain: Membership): AgentSummary[] {
  return store
    .all<AgentSummary>(
      `SELECT ${SUMMARY} FROM agents WHERE brain_id = ? ORDER BY name_key`,
      brain.id,
    )
    .filter((agent) => isVisible(brain, agent));
}

export function requireAgent(store: Store, brain: Membership, reference: string): AgentRow {
  const agent = findAgent(store, brain.id, reference);
  if (agent && isVisible(brain, agent)) return agent;
  throw new Refusal(
    'not_found',
    `There is no Agent "${reference}" in "${brain.name}", or it is not published.`,
  );
}

/** The draft's connections, without other people's personal ones. */
export function attachedConnections(
  store: Store,
  brain: Membership,
  agentId: string,
): ConnectionRow[] {
  const ids = store.column<string>(
    `SELECT id FROM agent_connections JOIN connections ON id = connection_id
     WHERE agent_id = ? AND scope_id IN (?, ?) ORDER BY personal, slug`,
    agentId,
    brain.id,
    brain.accountId,
  );
  return ids.flatMap((id) => connectionById(store, id) ?? []);
}

export function saveAgent(store: Store, agent: AgentRow): AgentRow {
  const saved = { ...agent, revision: agent.revision + 1 };
  store.run(
    `INSERT INTO agents (id, brain_id, name, name_key, instructions, revision)
     VALUES (@id, @brainId, @name, @key, @instructions, @revision)
     ON CONFLICT (id) DO UPDATE
     SET name = @name, name_key = @key, instructions = @instructions, revision = @revision`,
    { ...saved, key: nameKey(agent.name) },
  );
  return saved;
}

export function attach(store: Store, agentId: string, connectionId: string): void {
  store.run('INSERT INTO agent_connections VALUES (?, ?)', agentId, connectionId);
}

export function detach(store: Store, agentId: string, connectionId: string): void {
  store.run(
    'DELETE FROM agent_connections WHERE agent_id = ? AND connection_id = ?',
    agentId,
    connectionId,
  );
}
