import { audit } from '#electron/audit/record.ts';
import {
  requireVersion,
  saveWorkflow,
  type VersionRow,
  type WorkflowRow,
} from '#electron/catalogue/workflow-rows.ts';
import type { Context, Moment, TaskContext } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import { instant } from '#electron/store/values.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { Schedule } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { administerWorkflow } from './access.ts';
import { requireStorable, resolveInputs } from './inputs.ts';

const TIMES_SHOWN = 3;

type Timing = Pick<Schedule, 'cron' | 'timeZone'>;

function requireTimeZone(timeZone: string): void {
  try {
    Intl.DateTimeFormat('en', { timeZone });
  } catch {
    throw new Refusal(
      'invalid',
      `"${timeZone}" is not a time zone. Name one such as Europe/Berlin or UTC.`,
    );
  }
}

export async function upcomingTimes({ cron, timeZone }: Timing, now: number): Promise<number[]> {
  const { Cron } = await import('croner');
  requireTimeZone(timeZone);
  try {
    const pattern = new Cron(cron, { timezone: timeZone, mode: '5-part' });
    return pattern.nextRuns(TIMES_SHOWN, new Date(now)).map((date) => date.getTime());
  } catch {
    throw new Refusal(
      'invalid',
      `"${cron}" is not a schedule. Give minute, hour, day, month and weekday, such as "0 9 * * MON-FRI".`,
    );
  }
}

export function scheduleOf({ store, now }: Moment, workflowId: string): Schedule | null {
  const row = store.get<Timing & { inputs: string; upcoming: string }>(
    'SELECT cron, time_zone AS timeZone, inputs, upcoming FROM workflow_schedules WHERE workflow_id = ?',
    workflowId,
  );
  if (!row) return null;
  const next = (JSON.parse(row.upcoming) as number[])
    .filter((at) => at > now)
    .map((at) => instant(at));
  return {
    cron: row.cron,
    timeZone: row.timeZone,
    inputs: JSON.parse(row.inputs) as JsonObject,
    next,
  };
}

export function misfitOf({ inputs }: Schedule, { plan, number }: VersionRow): string | undefined {
  try {
    resolveInputs(plan.inputs, inputs);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `The schedule's inputs do not fit version ${number} (${error.message}), so its runs fail. Set the schedule again.`;
  }
}

/** Says whether that changed anything. */
function saveSchedule(context: Context, workflow: WorkflowRow, wanted: Schedule): boolean {
  const { store } = context;
  const { cron, timeZone, inputs, next } = wanted;
  if (next.length === 0) {
    throw new Refusal('invalid', `"${cron}" never comes. Check its day and month.`);
  }
  requireStorable({ inputs });
  resolveInputs(requireVersion(store, workflow).plan.inputs, inputs);
  // The stored times are the scheduler's to move on, so they are no difference.
  const held = scheduleOf(context, workflow.id);
  if (held && canonicalJson({ ...held, next }) === canonicalJson(wanted)) return false;
  store.run(
    'INSERT OR REPLACE INTO workflow_schedules VALUES (?, ?, ?, ?, ?)',
    workflow.id,
    cron,
    timeZone,
    JSON.stringify(inputs),
    JSON.stringify(next.map((at) => Date.parse(at))),
  );
  const detail = { cron, timeZone };
  audit(context, 'workflow.schedule', { brainId: workflow.brainId, target: workflow.name, detail });
  return true;
}

function removeSchedule(context: Context, { id, brainId, name }: WorkflowRow): boolean {
  const removed = context.store.run('DELETE FROM workflow_schedules WHERE workflow_id = ?', id);
  if (removed > 0) audit(context, 'workflow.unschedule', { brainId, target: name });
  return removed > 0;
}

export async function setSchedule(
  task: TaskContext,
  input: Parsed<'workflow.schedule'>,
): Promise<Schedule | null> {
  const { schedule } = input;
  const upcoming = schedule ? await upcomingTimes(schedule, task.now) : [];
  const wanted = schedule && { ...schedule, next: upcoming.map((at) => instant(at)) };
  task.commit((context) => {
    const [, workflow] = administerWorkflow(context, input, 'schedule Workflows');
    requireRevision(context, workflow.revision, input.revision);
    const isChanged = wanted
      ? saveSchedule(context, workflow, wanted)
      : removeSchedule(context, workflow);
    if (isChanged) saveWorkflow(context.store, { ...workflow, revision: workflow.revision + 1 });
  });
  return wanted;
}
