import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { JsonObject } from '../manifest.ts';
import { inBrain, type Instant, name, type Named, note, reference, revision } from './fields.ts';
import { type Done, PEOPLE, read, task, write } from './method.ts';

export const INPUT_TYPES = ['string', 'number', 'boolean', 'json'] as const;

const label = z
  .string()
  .trim()
  .regex(/^[A-Za-z][\w-]{0,39}$/, 'must be a letter, then up to 39 letters, digits, _ or -');
const values = z.record(z.string(), z.unknown());

const input = z.strictObject({
  name: label,
  type: z.enum(INPUT_TYPES).default('string'),
  description: note.default(''),
  default: z.unknown().optional(),
});
/** A run must give each input that has no default. */
export type WorkflowInput = z.output<typeof input>;

const step = z.strictObject({
  id: label,
  connection: reference,
  tool: z.string().min(1, 'must not be empty').max(200),
  arguments: values.default({}),
});
export type Step = z.output<typeof step>;

const editable = z
  .strictObject({
    name,
    description: note,
    environment: reference.nullable(),
    inputs: z.array(input).max(LIMITS.inputsPerWorkflow),
    steps: z.array(step).max(LIMITS.stepsPerWorkflow),
  })
  .partial();
/** It names its environment and connections, so it can be sent back as it came. */
export type Draft = Required<z.output<typeof editable>>;

export interface PublishedStep extends Step {
  /** Why the step would fail if it ran now. */
  obstacle: string | null;
  needsApproval: boolean;
  /** Where the step lacks Use: the profiles on which the caller could grant it. */
  grantable: Named[];
}

export interface VersionSummary {
  number: number;
  hash: string;
  publishedAt: Instant;
  publishedBy: string;
}

export interface Version extends VersionSummary {
  environment: Named | null;
  inputs: WorkflowInput[];
  steps: PublishedStep[];
  /** The names of its connections that have been deleted. With any, it is stale. */
  deleted: string[];
}

export interface Schedule {
  cron: string;
  timeZone: string;
  inputs: JsonObject;
  next: Instant[];
  /** Why its inputs do not fit the latest version, so that its runs fail. */
  misfit?: string;
}

export type RunState = 'running' | 'succeeded' | 'failed' | 'cancelled' | 'interrupted';
export type StepState = RunState | 'pending' | 'skipped';

export interface RunStep extends Omit<Step, 'arguments'> {
  state: StepState;
  durationMs: number | null;
  message: string | null;
  /** Only in the reply to whoever started the run. It is not stored. */
  output?: { text: string; data?: unknown };
}

export interface Run {
  id: string;
  version: number;
  /** Null for the schedule. */
  startedBy: string | null;
  startedAt: Instant;
  state: RunState;
  steps: RunStep[];
}

export interface WorkflowSummary extends Named {
  description: string;
  /** The latest, or null before the first is published. */
  version: number | null;
  stale: boolean;
}

export interface WorkflowDetail extends WorkflowSummary {
  revision: number;
  /** The version that was asked for, or else the latest. */
  published: Version | null;
  versions: VersionSummary[];
  /** These are for admins alone. */
  draft: Draft | null;
  hasUnpublishedChanges: boolean;
  schedule: Schedule | null;
}

const oneWorkflow = inBrain.extend({ workflow: reference });
const oneVersion = oneWorkflow.extend({ version: z.int().positive().optional() });

export const workflowMethods = {
  /** Admins see all, and sharers the published ones. `connection` keeps those that use it. */
  'workflow.list': read(PEOPLE, inBrain.extend({ connection: reference.optional() })).returns<{
    workflows: WorkflowSummary[];
  }>(),
  'workflow.get': read(PEOPLE, oneVersion).returns<WorkflowDetail>(),

  'workflow.create': write(
    PEOPLE,
    inBrain.extend({ ...editable.shape, name }),
  ).returns<WorkflowDetail>(),
  /** Edits the draft. Fields that are left out keep their values. */
  'workflow.update': write(
    PEOPLE,
    oneWorkflow.extend({ ...editable.shape, revision }),
  ).returns<WorkflowDetail>(),
  /** Takes its versions, their grants and its runs with it. */
  'workflow.remove': write(PEOPLE, oneWorkflow).returns<Done>(),

  /** A draft that equals the latest version makes no new one. */
  'workflow.publish': write(PEOPLE, oneWorkflow.extend({ revision })).returns<WorkflowDetail>(),

  /** The schedule runs the latest version. Null removes it. */
  'workflow.schedule': task(
    PEOPLE,
    oneWorkflow.extend({
      revision,
      schedule: z
        .strictObject({ cron: reference, timeZone: reference, inputs: values.default({}) })
        .nullable(),
    }),
  ).returns<{ schedule: Schedule | null }>(),

  /** Answers when the run has ended, however it did. The run outlives a caller who leaves. */
  'workflow.run': task(PEOPLE, oneVersion.extend({ inputs: values.default({}) })).returns<Run>(),
  'workflow.cancel': task(PEOPLE, oneWorkflow).returns<Done>(),
  /** Newest first. */
  'workflow.runs': read(PEOPLE, oneWorkflow).returns<{ runs: Run[] }>(),
};
