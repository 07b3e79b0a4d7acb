import type { Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { Run, RunStep } from '#shared/contract/workflows.ts';
import { LIMITS } from '#shared/limits.ts';

type RunRow = Omit<Run, 'startedAt' | 'steps'> & { startedAt: number; steps: string };

const INTERRUPTED =
  'The service stopped during this step. The server may have acted on it, so it was not repeated.';

function stored({ id, state, steps }: Run): Pick<RunRow, 'id' | 'state' | 'steps'> {
  return {
    id,
    state,
    steps: JSON.stringify(steps.map((step) => ({ ...step, output: undefined }))),
  };
}

export function addRun(store: Store, workflowId: string, run: Run): void {
  const { version, startedBy, startedAt } = run;
  store.run(
    `INSERT INTO workflow_runs VALUES
       (NULL, @id, @workflowId, @version, @startedBy, @startedAt, @state, @steps)`,
    { ...stored(run), workflowId, version, startedBy, startedAt: Date.parse(startedAt) },
  );
  store.run(
    `DELETE FROM workflow_runs WHERE sequence IN (SELECT sequence FROM workflow_runs
       WHERE workflow_id = ? ORDER BY sequence DESC LIMIT -1 OFFSET ${LIMITS.runsPerWorkflow})`,
    workflowId,
  );
}

export function saveRun(store: Store, run: Run): void {
  const sql = 'UPDATE workflow_runs SET state = @state, steps = @steps WHERE id = @id';
  store.transaction(() => store.run(sql, stored(run)));
}

/** The run as it stands once nothing more will be done for it. */
export function ended(run: Run, state: Run['state']): Run {
  const steps = run.steps.map((step): RunStep => {
    if (step.state === 'running') return { ...step, state: 'interrupted', message: INTERRUPTED };
    return step.state === 'pending' ? { ...step, state: 'skipped' } : step;
  });
  return { ...run, state, steps };
}

/** A run that is stored as running, and is not this process's, was cut off. No repair is needed. */
export function runsOf(store: Store, workflowId: string, activeId: string | undefined): Run[] {
  const rows = store.all<RunRow>(
    `SELECT id, version, started_by AS startedBy, started_at AS startedAt, state, steps
     FROM workflow_runs WHERE workflow_id = ? ORDER BY sequence DESC`,
    workflowId,
  );
  return rows.map((row) => {
    const run = {
      ...row,
      startedAt: instant(row.startedAt),
      steps: JSON.parse(row.steps) as RunStep[],
    };
    return run.state === 'running' && run.id !== activeId ? ended(run, 'interrupted') : run;
  });
}
