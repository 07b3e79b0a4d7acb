import { z } from 'zod';
import { type JsonObject, type Placement, PLACEMENTS, type Transport } from '../manifest.ts';
import { inBrain, type Instant, name, type Named, note, reference, revision } from './fields.ts';
import { type Done, PEOPLE, read, write } from './method.ts';

/** Why a connection is left out of discovery. None of these says anything about its health. */
export type Unavailability = 'connection_disabled' | 'definition_disabled' | 'settings_invalid';

/** `auth_required`: it has no credentials. `auth_error`: the server refused those that it has. */
export type HealthState = 'unknown' | 'ok' | 'unreachable' | 'auth_required' | 'auth_error';

export interface Health {
  state: HealthState;
  /** Null while the state is `unknown`. */
  checkedAt: Instant | null;
  /** What went wrong, and the remedy. Told only to those who may configure the connection. */
  cause: string | null;
}

export const FILTER_MODES = ['all', 'allow', 'block'] as const;

export interface ToolFilter {
  mode: (typeof FILTER_MODES)[number];
  /** Exact names, which need not be cached. Empty with `all`. */
  tools: string[];
}

/** When a call waits for a person: never, once a session, or always. */
export const APPROVAL_MODES = ['never', 'session', 'always'] as const;
export type ApprovalMode = (typeof APPROVAL_MODES)[number];

export interface CallPolicy {
  default: ApprovalMode;
  overrides: { tool: string; mode: ApprovalMode }[];
  timeoutSeconds: number;
  /** Whether the call log keeps arguments and results. */
  logPayloads: boolean;
}

export interface ConnectionSummary extends Named {
  slug: string;
  description: string;
  personal: boolean;
  definition: { key: string; name: string };
  transport: Transport;
  environment: Named | null;
  enabled: boolean;
  /** Only admins can add a restricted connection to a profile. */
  restricted: boolean;
  unavailable: Unavailability | null;
  /** How many tools it offers to discovery. */
  toolCount: number;
  health: Health;
  /** How many tools are new, changed or gone, and wait for a review. */
  driftCount: number;
  revision: number;
}

export interface ConnectionConfiguration {
  target: string;
  placement: Placement;
  runner: string | null;
  credentialAlias: string | null;
  settings: JsonObject;
  /** Why it no longer fits its definition, after an update of that. */
  misfit: string | null;
  filter: ToolFilter;
  policy: CallPolicy;
}

export interface AgentUse extends Named {
  brain: Named;
  draft: boolean;
  /** Those that are not retired. */
  versions: number[];
  blocksRemoval: boolean;
}

export interface ConnectionDetail extends ConnectionSummary {
  /** Null for a caller who may not change the connection. */
  configuration: ConnectionConfiguration | null;
  /** The profiles that hold it, of those that the caller can see. */
  profiles: Named[];
  agents: AgentUse[];
}

/** A Brain's connections or, with `personal`, the caller's own. */
export const inScope = inBrain.extend({ personal: z.boolean().optional() });
export const oneConnection = inScope.extend({ connection: reference });

const editable = z
  .object({
    name,
    description: note,
    environment: reference.nullable(),
    target: z.string().trim().max(2048),
    placement: z.enum(PLACEMENTS),
    runner: name.nullable(),
    credentialAlias: reference.nullable(),
    settings: z.record(z.string(), z.unknown()),
    enabled: z.boolean(),
    restricted: z.boolean(),
  })
  .partial();

export const connectionMethods = {
  'connection.list': read(PEOPLE, inScope).returns<{ connections: ConnectionSummary[] }>(),
  'connection.get': read(PEOPLE, oneConnection).returns<ConnectionDetail>(),

  'connection.add': write(
    PEOPLE,
    inScope.extend({ ...editable.shape, name, definition: reference }),
  ).returns<ConnectionDetail>(),

  /**
   * Fields that are left out keep their values. An edit that would drop stored secrets is a
   * `conflict` that `names` them, unless `confirmed`.
   */
  'connection.update': write(
    PEOPLE,
    oneConnection.extend({ ...editable.shape, revision, confirmed: z.boolean().optional() }),
  ).returns<ConnectionDetail>(),

  /**
   * While Agents use it, this is a `conflict` that `names` them. So it is while profiles hold it,
   * unless `confirmed`.
   */
  'connection.remove': write(
    PEOPLE,
    oneConnection.extend({ confirmed: z.boolean().default(false) }),
  ).returns<Done>(),
};
