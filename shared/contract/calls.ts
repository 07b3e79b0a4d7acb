import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { JsonObject, Tool } from '../manifest.ts';
import type { ApprovalMode } from './connections.ts';
import { inBrain, type Instant, type Named, nothing, reference } from './fields.ts';
import { type Done, PEOPLE, read, task, write } from './method.ts';

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

/** What the server answered: a result, which may say `isError`, or a JSON-RPC error. */
export type CallAnswer = { result: JsonObject } | { rpcError: RpcError };

export interface ToolMatch {
  /** The exposed name. */
  name: string;
  connection: Named;
  /** The start of the description. `tools.describe` gives all of it. */
  summary: string;
}

/** A call that waits for a person. */
export interface Approval {
  id: string;
  brain: Named;
  /** Who is calling. */
  actor: string;
  /** Null for a call from the app or the CLI. */
  device: Named | null;
  connection: Named;
  /** Set for a Workflow's step. Any admin of the Brain decides, and its session is one run. */
  workflowId: string | null;
  isWorkflow?: true;
  /** The server's own name for it. */
  tool: string;
  exposedName: string;
  arguments: JsonObject;
  /** What allowing it covers: this call, or this tool for the rest of the host's session. */
  covers: 'call' | 'session';
  askedAt: Instant;
  expiresAt: Instant;
}

export interface CallsState {
  paused: { by: string; since: Instant } | null;
  /** How many calls wait for the caller's decision. */
  pendingApprovals: number;
}

const CALLERS = [...PEOPLE, 'device'] as const;

/** The tools of some profiles, merged, or of one Agent. A limited device may leave both out. */
const toolset = inBrain.extend({
  profiles: z.array(reference).max(LIMITS.profilesPerBrain).default([]),
  agent: reference.optional(),
  environment: reference.nullish(),
});
export type Toolset = z.output<typeof toolset>;

const oneTool = toolset.extend({ name: z.string().min(1, 'must not be empty').max(200) });

/** Passed on as it came: the gate checks it against the tool's own schema. */
const toolArguments = z.custom<JsonObject>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'must be an object',
);

export const callMethods = {
  /** MCP tools under their exposed names, from the catalogue alone. */
  'tools.list': read(CALLERS, toolset).returns<{ tools: Tool[]; instructions?: string }>(),

  /** The best matches first. `total` counts all that match. */
  'tools.search': read(
    CALLERS,
    toolset.extend({
      query: z.string().max(LIMITS.noteCharacters),
      limit: z.int().min(1).max(100).default(10),
    }),
  ).returns<{ tools: ToolMatch[]; total: number }>(),

  /** `originalName` is the server's own name for the tool. */
  'tools.describe': read(CALLERS, oneTool).returns<{
    tool: Tool;
    connection: Named;
    originalName: string;
    approval: ApprovalMode;
  }>(),

  /** A device names an `operation` of the kind `tool`. */
  'tools.call': task(
    CALLERS,
    oneTool.extend({ arguments: toolArguments.optional(), operation: reference.optional() }),
  ).returns<CallAnswer>(),

  /** The calls that wait for the caller's decision, oldest first. */
  'approval.list': read(PEOPLE, nothing).returns<{ approvals: Approval[] }>(),
  'approval.decide': task(
    PEOPLE,
    z.strictObject({ id: reference, allow: z.boolean() }),
  ).returns<Done>(),

  'calls.state': read(PEOPLE, nothing).returns<CallsState>(),
  /** The installation owner's switch. It stops new and waiting calls, not those already sent. */
  'calls.pause': write(PEOPLE, z.strictObject({ paused: z.boolean() })).returns<CallsState>(),
};
