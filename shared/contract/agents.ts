import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { ConnectionSummary, ToolFilter } from './connections.ts';
import { inBrain, type Instant, name, type Named, reference, revision } from './fields.ts';
import { type Done, PEOPLE, read, write } from './method.ts';

/** A connection as a version carries it. */
export interface CompiledConnection extends Named {
  slug: string;
  /** The connector's key. */
  definition: string;
  filter: ToolFilter;
  /** Where its credentials are found at call time. Never their values. */
  credentials: { alias: string | null; secrets: string[]; oauth: boolean };
}

export interface AgentArtifact {
  format: 1;
  name: string;
  instructions: string;
  connections: CompiledConnection[];
}

/** `before` is null for what was added, and `after` for what was removed. */
export interface AgentChange {
  subject: string;
  before: string | null;
  after: string | null;
}

export interface AgentVersion {
  number: number;
  /** SHA-256 of the artifact as compact JSON. */
  hash: string;
  publishedBy: string;
  publishedAt: Instant;
  retiredAt: Instant | null;
}

export interface CompiledAgent extends AgentVersion {
  artifact: AgentArtifact;
  /** The caller's own. They stand outside the artifact, whose hash would betray them to others. */
  personalConnections: CompiledConnection[];
}

export interface AgentConnection extends Named {
  personal: boolean;
  /** Why the caller gets none of its tools; or null. */
  obstacle: string | null;
  /** Empty unless the caller may use it only in these. */
  environments: Named[];
  toolCount: number;
}

export interface AgentSummary extends Named {
  /** The version that hosts get: the latest that is not retired. */
  version: number | null;
}

export interface AgentDraft {
  instructions: string;
  connections: ConnectionSummary[];
  revision: number;
  /** What publishing would change. */
  changes: AgentChange[];
}

export interface AgentDetail extends AgentSummary {
  published: (AgentVersion & { instructions: string; connections: AgentConnection[] }) | null;
  /** Null for anyone but an admin. */
  draft: AgentDraft | null;
  /** Newest first. Empty for anyone but an admin. */
  versions: AgentVersion[];
}

const oneAgent = inBrain.extend({ agent: reference });
const version = z.int().positive();

const editable = z
  .object({
    name,
    instructions: z
      .string()
      .trim()
      .overwrite((text) => text.replaceAll('\r\n', '\n'))
      .max(
        LIMITS.instructionsCharacters,
        `must be at most ${LIMITS.instructionsCharacters} characters`,
      ),
    /** The Brain's, or else the caller's personal ones. Other people's stay attached. */
    connections: z.array(reference).max(LIMITS.connectionsPerBrain),
  })
  .partial();

export const agentMethods = {
  /** An admin sees all of them, and any other member those that are published. */
  'agent.list': read(PEOPLE, inBrain).returns<{ agents: AgentSummary[] }>(),
  'agent.get': read(PEOPLE, oneAgent).returns<AgentDetail>(),

  'agent.create': write(PEOPLE, inBrain.extend({ ...editable.shape, name })).returns<AgentDetail>(),
  /** Changes the draft. Fields that are left out keep their values. */
  'agent.update': write(
    PEOPLE,
    oneAgent.extend({ ...editable.shape, revision }),
  ).returns<AgentDetail>(),
  'agent.remove': write(PEOPLE, oneAgent).returns<Done>(),

  'agent.publish': write(PEOPLE, oneAgent.extend({ revision })).returns<
    AgentVersion & { outcome: 'published' | 'unchanged' }
  >(),
  'agent.retire': write(PEOPLE, oneAgent.extend({ version })).returns<AgentSummary>(),

  /** Both are for admins, and default to the version that hosts get. */
  'agent.export': read(
    PEOPLE,
    oneAgent.extend({ version: version.optional() }),
  ).returns<CompiledAgent>(),
  /** How a version differs from the one before it. */
  'agent.diff': read(PEOPLE, oneAgent.extend({ version: version.optional() })).returns<{
    version: number;
    changes: AgentChange[];
  }>(),
};
