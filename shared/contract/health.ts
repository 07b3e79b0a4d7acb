import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { Manifest, SetAsideTool, Tool, ToolsDiff } from '../manifest.ts';
import {
  APPROVAL_MODES,
  type ConnectionDetail,
  FILTER_MODES,
  type HealthState,
  oneConnection,
} from './connections.ts';
import { type Instant, reference, revision } from './fields.ts';
import { PEOPLE, read, task, write } from './method.ts';

/** The secret that any HTTP connection can send as `Authorization: Bearer`. */
export const BEARER = 'bearer';
/** Starts the names of the secrets that OAuth keeps. They are never listed or set by hand. */
export const OAUTH_PREFIX = 'oauth:';
export const SECRET_CHARACTERS = 16_384;
export const CALL_TIMEOUT_SECONDS = { least: 1, usual: 600, most: 86_400 } as const;

export interface SecretState {
  name: string;
  /** False for one that the manifest calls optional or does not ask for, such as `bearer`. */
  declared: boolean;
  /** Null while it is not set. */
  setAt: Instant | null;
}

export interface ProbeReport {
  health: HealthState;
  checkedAt: Instant | null;
  cause: string | null;
  /** How many tools the connection offers now. */
  toolCount: number;
  drift: { added: string[]; changed: string[]; removed: string[] };
  setAside: SetAsideTool[];
}

export interface CachedTool {
  /** The approved version or, of a new tool, the listed one. */
  tool: Tool;
  state: 'offered' | 'filtered' | 'withheld';
  /** Why it is withheld. */
  drift: 'added' | 'changed' | 'removed' | null;
}

export interface CachedTools {
  tools: CachedTool[];
  setAside: SetAsideTool[];
  /** What else the server has, which the gateway does not carry. Null until it was reached. */
  offers: { resources: boolean; prompts: boolean } | null;
}

/** How someone who may not approve a connection's tools gets them approved. */
export interface Referral {
  remedy: string;
  /** The owner cannot see the connection, and needs the manifest of `connection.propose`. */
  byManifest: boolean;
}

export interface Drift {
  diff: ToolsDiff;
  /** Names the listing that `diff` was made from. Null until the server was reached. */
  listing: string | null;
  mayAccept: boolean;
  /** Null for whoever may accept, and in an archived Brain. */
  referral: Referral | null;
}

export interface Proposal {
  manifest: Manifest;
  /** Names the drift that importing the manifest would leave, and its remedy. */
  warning: string | null;
}

const toolName = z.string().trim().min(1, 'must not be empty').max(200);
const toolNames = z.array(toolName).max(2 * LIMITS.toolsPerManifest);
const approvalMode = z.enum(APPROVAL_MODES);
const edit = oneConnection.extend({ revision });

/** Unless it says otherwise, each is for those who may configure the connection. */
export const healthMethods = {
  /** Which secrets are set, under the connection's current alias. No method returns a value. */
  'connection.secrets': read(PEOPLE, oneConnection).returns<{ secrets: SecretState[] }>(),

  /** Stores all of the values or none, and returns after the probe. `revision` is optional. */
  'connection.setSecrets': task(
    PEOPLE,
    edit.extend({ values: z.record(z.string(), z.string()) }),
  ).returns<ProbeReport>(),

  'connection.clearSecret': task(
    PEOPLE,
    oneConnection.extend({ name: reference }),
  ).returns<ProbeReport>(),

  /** A bad server is a report, not a refusal. A locked vault is a `locked` refusal. */
  'connection.test': task(PEOPLE, oneConnection).returns<ProbeReport>(),

  /** For anyone who opens the detail. Probes a remote server whose last check has grown old. */
  'connection.opened': task(PEOPLE, oneConnection).returns<{ probed: boolean }>(),

  /** By name. These two are also for whoever may accept the drift. */
  'connection.tools': read(PEOPLE, oneConnection).returns<CachedTools>(),
  'connection.drift': read(PEOPLE, oneConnection).returns<Drift>(),

  /** Accepts the named tools' drift, or all. `stale` if `listing` is no longer the last seen. */
  'connection.accept': write(
    PEOPLE,
    oneConnection.extend({ listing: reference, tools: toolNames.min(1).optional() }),
  ).returns<Drift>(),

  /** The connector's manifest with the named tools' drift, or all, for the owner to import. */
  'connection.propose': read(
    PEOPLE,
    oneConnection.extend({ tools: toolNames.min(1).optional() }),
  ).returns<Proposal>(),

  'connection.setFilter': write(
    PEOPLE,
    edit.extend({ mode: z.enum(FILTER_MODES), tools: toolNames.default([]) }),
  ).returns<ConnectionDetail>(),

  /** Fields that are left out keep their values. `overrides` replaces all of them. */
  'connection.setPolicy': write(
    PEOPLE,
    edit.extend({
      default: approvalMode.optional(),
      overrides: z
        .array(z.strictObject({ tool: toolName, mode: approvalMode }))
        .max(2 * LIMITS.toolsPerManifest)
        .optional(),
      timeoutSeconds: z
        .int()
        .min(CALL_TIMEOUT_SECONDS.least)
        .max(CALL_TIMEOUT_SECONDS.most)
        .optional(),
      logPayloads: z.boolean().optional(),
    }),
  ).returns<ConnectionDetail>(),
};
