import { randomUUID } from 'node:crypto';
import { audit } from '#electron/audit/record.ts';
import { findVersion, saveWorkflow, type WorkflowRow } from '#electron/catalogue/workflow-rows.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { planProblems } from './checks.ts';
import { compile } from './compile.ts';

export function publishWorkflow(context: Context, workflow: WorkflowRow): void {
  const { store, caller, now } = context;
  const compiled = compile(store, workflow);
  refuseProblems([...planProblems(context, compiled.plan)]);
  const latest = findVersion(store, workflow.id);
  if (latest?.hash === compiled.hash) return;
  const detail = { version: (latest?.number ?? 0) + 1, hash: compiled.hash };
  store.run(
    'INSERT INTO workflow_versions VALUES (@id, @workflowId, @version, @hash, @now, @by, @plan)',
    {
      ...detail,
      id: randomUUID(),
      workflowId: workflow.id,
      now,
      by: caller.account.name,
      plan: JSON.stringify(compiled.plan),
    },
  );
  // A step that found its connection by name must follow it from now on, as the version's does.
  saveWorkflow(store, { ...workflow, plan: compiled.plan });
  audit(context, 'workflow.publish', { brainId: workflow.brainId, target: workflow.name, detail });
}
