import { hash } from 'node:crypto';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type {
  AgentArtifact,
  AgentVersion,
  CompiledAgent,
  CompiledConnection,
} from '#shared/contract/agents.ts';
import { Refusal } from '#shared/errors.ts';
import type { AgentRow } from './agent-rows.ts';

interface VersionRow extends Omit<AgentVersion, 'publishedAt' | 'retiredAt'> {
  publishedAt: number;
  retiredAt: number | null;
}

export interface StoredVersion {
  version: AgentVersion;
  artifact: AgentArtifact;
  /** By account. */
  personal: Record<string, CompiledConnection[]>;
}

/** What one person sees of a version, or of a compiled draft. */
export type Content = Pick<CompiledAgent, 'artifact' | 'personalConnections'>;

const COLUMNS =
  'number, hash, published_by AS publishedBy, published_at AS publishedAt, retired_at AS retiredAt';

function versionOf(row: VersionRow): AgentVersion {
  return { ...row, publishedAt: instant(row.publishedAt), retiredAt: instant(row.retiredAt) };
}

export function versionsOf(store: Store, agentId: string): AgentVersion[] {
  const newestFirst = `SELECT ${COLUMNS} FROM agent_versions WHERE agent_id = ? ORDER BY number DESC`;
  return store.all<VersionRow>(newestFirst, agentId).map(versionOf);
}

export function findVersion(
  store: Store,
  agent: AgentRow,
  number = agent.version,
): StoredVersion | undefined {
  const row = store.get<VersionRow & { artifact: string; personal: string }>(
    `SELECT ${COLUMNS}, artifact, personal FROM agent_versions WHERE agent_id = ? AND number = ?`,
    agent.id,
    number,
  );
  if (!row) return undefined;
  const { artifact, personal, ...version } = row;
  return {
    version: versionOf(version),
    artifact: JSON.parse(artifact) as AgentArtifact,
    personal: JSON.parse(personal) as StoredVersion['personal'],
  };
}

/** With no `number`, the version that hosts get. */
export function requireVersion(store: Store, agent: AgentRow, number?: number): StoredVersion {
  const found = findVersion(store, agent, number);
  if (found) return found;
  const lack = number ? `version ${number}.` : 'published version. An admin can publish it.';
  throw new Refusal('not_found', `The Agent "${agent.name}" has no ${lack}`);
}

export function contentFor(accountId: string, { artifact, personal }: StoredVersion): Content {
  return { artifact, personalConnections: personal[accountId] ?? [] };
}

export function connectionsOf({ artifact, personalConnections }: Content): CompiledConnection[] {
  return [...artifact.connections, ...personalConnections];
}

/** Returns the new version's number. */
export function saveVersion(
  { store, caller, now }: Context,
  agent: AgentRow,
  { artifact, personal }: Omit<StoredVersion, 'version'>,
): number {
  const number =
    store.count('SELECT count(*) FROM agent_versions WHERE agent_id = ?', agent.id) + 1;
  const text = JSON.stringify(artifact);
  store.run(
    `INSERT INTO agent_versions (agent_id, number, hash, published_by, published_at, artifact, personal)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    agent.id,
    number,
    hash('sha256', text),
    caller.account.name,
    now,
    text,
    JSON.stringify(personal),
  );
  for (const { id } of [artifact.connections, ...Object.values(personal)].flat()) {
    store.run(
      'INSERT INTO agent_version_connections SELECT ?, ?, id FROM connections WHERE id = ?',
      agent.id,
      number,
      id,
    );
  }
  return number;
}
