import { z } from 'zod';
import { inBrain, type Instant, type Named, nothing, reference } from './fields.ts';
import { type Done, PEOPLE, read, task, write } from './method.ts';

/**
 * What the gate made of a call.
 * - `allowed`: it needed no approval
 * - `approved`: a person approved it
 * - `denied`: a person denied it, or nobody answered
 * - `refused`: a rule stopped it
 */
export const DECISIONS = ['allowed', 'approved', 'denied', 'refused'] as const;
export type Decision = (typeof DECISIONS)[number];

/**
 * What came of a call.
 * - `error`: the server answered with an error
 * - `failed`: the server could not be reached, and did not get the call
 * - `unknown`: it may have been acted on, but no answer came
 * - `not_sent`: it was denied or refused
 */
export const OUTCOMES = ['ok', 'error', 'failed', 'unknown', 'cancelled', 'not_sent'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface ActivitySettings {
  idleMinutes: number;
  retentionDays: number;
  /** Beyond this many, the oldest entries go early. */
  retentionEntries: number;
}

export interface ServerSummary {
  id: string;
  connection: Named;
  personal: boolean;
  /** Whom it runs for. */
  principal: Named;
  state: 'starting' | 'running' | 'failed';
  /** Null for a remote server. */
  pid: number | null;
  startedAt: Instant | null;
  lastUsedAt: Instant;
  calls: number;
  inFlight: number;
  /** Until when calls are turned away, after repeated failures. */
  retryAt: Instant | null;
  mayReadOutput: boolean;
}

export interface ServerOutput {
  /** Of the program that runs now. */
  stderr: string;
  lastFailure: { at: Instant; message: string; stderr: string } | null;
}

export interface CallEntry {
  id: number;
  at: Instant;
  actor: string;
  device: string | null;
  connection: string | null;
  personal: boolean;
  tool: string;
  decision: Decision;
  outcome: Outcome;
  code: string | null;
  durationMs: number;
}

export interface CallDetail extends CallEntry {
  /** JSON text, where the connection opts in. */
  arguments: string | null;
  result: string | null;
  /** Only the start of one of them was kept. */
  isCut: boolean;
}

export interface CallPage {
  /** Newest first. A search reads a bounded stretch, so even an empty page may have a `next`. */
  entries: CallEntry[];
  /** The `before` of the following page, or null at the end. */
  next: number | null;
  /** Calls of the whole installation that could not be written since the service started. */
  lost: number;
}

const PERIODS = ['hour', 'day', 'week', 'month'] as const;
export type Period = (typeof PERIODS)[number];

export interface CallTotals {
  calls: number;
  /** Those that ended neither `ok` nor `cancelled`. */
  failures: number;
  /** Over the calls that a server answered and that waited for no approval. */
  meanMs: number | null;
  longestMs: number | null;
}

export interface CallChart {
  stepMs: number;
  /** Oldest first, without gaps. */
  points: (CallTotals & { start: Instant })[];
  total: CallTotals;
}

const time = z.iso.datetime({ offset: true });
const oneServer = inBrain.extend({ server: reference });
const whose = inBrain.extend({ person: reference.optional(), connection: reference.optional() });

const selection = whose.extend({
  /** Any part of the name. */
  device: reference.optional(),
  /** Any part of the name. */
  tool: reference.optional(),
  decision: z.enum(DECISIONS).optional(),
  outcome: z.enum(OUTCOMES).optional(),
  since: time.optional(),
  /** Not included. */
  until: time.optional(),
  before: z.int().positive().optional(),
});

export type CallSelection = z.input<typeof selection>;

function between(least: number, most: number): z.ZodOptional<z.ZodInt> {
  const range = `must be from ${least} to ${most}`;
  return z.int().min(least, range).max(most, range).optional();
}

/** A member sees what is their own. An admin sees the Brain's too, but nobody's personal ones. */
export const activityMethods = {
  'activity.servers': read(PEOPLE, inBrain).returns<{ servers: ServerSummary[] }>(),
  /** For those who may configure the connection. */
  'activity.output': read(PEOPLE, oneServer).returns<ServerOutput>(),
  'activity.stop': task(PEOPLE, oneServer).returns<Done>(),
  /** Cancels the calls of that exposed name which the caller is making without a device. */
  'activity.cancel': task(PEOPLE, inBrain.extend({ name: z.string().max(200) })).returns<Done>(),

  'activity.log': read(
    PEOPLE,
    selection.extend({ limit: z.int().min(1).max(1000).default(50) }),
  ).returns<CallPage>(),
  'activity.entry': read(PEOPLE, inBrain.extend({ id: z.int().positive() })).returns<CallDetail>(),
  'activity.chart': read(
    PEOPLE,
    whose.extend({ period: z.enum(PERIODS).default('day') }),
  ).returns<CallChart>(),

  'activity.settings': read(PEOPLE, nothing).returns<ActivitySettings>(),
  /** The installation owner's. Fields that are left out keep their values. */
  'activity.configure': write(
    PEOPLE,
    z.strictObject({
      idleMinutes: between(1, 10_080),
      retentionDays: between(1, 3650),
      retentionEntries: between(1000, 10_000_000),
    }),
  ).returns<ActivitySettings>(),
};
