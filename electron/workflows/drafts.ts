import { hash, randomUUID } from 'node:crypto';
import { environmentId } from '#electron/access/environments.ts';
import { audit } from '#electron/audit/record.ts';
import { connectionById, findConnection } from '#electron/catalogue/connection-rows.ts';
import {
  findVersion,
  findWorkflow,
  type Plan,
  type PlannedStep,
  saveWorkflow,
  type WorkflowRow,
} from '#electron/catalogue/workflow-rows.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import type { Store } from '#electron/store/store.ts';
import type { Draft, Step } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { planProblems } from './checks.ts';
import { requireStorable } from './inputs.ts';

/** A step follows its connection through a renaming and, once that is gone, goes by the name. */
function bind(store: Store, brainId: string, step: Step & Partial<PlannedStep>): PlannedStep {
  const found =
    connectionById(store, step.connectionId ?? '') ??
    findConnection(store, brainId, step.connection);
  if (found) return { ...step, connection: found.name, connectionId: found.id };
  return { ...step, connectionId: step.connectionId ?? null };
}

/** What publishing the draft would make. */
export function compile(
  store: Store,
  { brainId, plan }: WorkflowRow,
): { plan: Plan; hash: string } {
  const steps = plan.steps.map((step) => bind(store, brainId, step));
  const nameless = steps.map((step) => ({ ...step, connection: null }));
  return {
    plan: { ...plan, steps },
    hash: hash('sha256', canonicalJson({ ...plan, steps: nameless })),
  };
}

function saveDraft({ store }: Context, current: WorkflowRow, edits: Partial<Draft>): WorkflowRow {
  const { id, brainId, plan } = current;
  const { name = current.name, description = current.description, inputs = plan.inputs } = edits;
  const holder = findWorkflow(store, brainId, name);
  if (holder && holder.id !== id) {
    throw new Refusal('conflict', `This Brain has a Workflow "${holder.name}" already.`);
  }
  const steps = edits.steps?.map((step) => bind(store, brainId, step)) ?? plan.steps;
  requireStorable({ inputs, steps });
  const place =
    edits.environment === undefined
      ? plan.environmentId
      : environmentId(store, brainId, edits.environment);
  const saved = {
    ...current,
    name,
    description,
    revision: current.revision + 1,
    plan: { environmentId: place, inputs, steps },
  };
  saveWorkflow(store, saved);
  return saved;
}

export function createWorkflow(
  context: Context,
  brainId: string,
  draft: Partial<Draft>,
): WorkflowRow {
  const count = context.store.count('SELECT count(*) FROM workflows WHERE brain_id = ?', brainId);
  if (count >= LIMITS.workflowsPerBrain) {
    throw new Refusal(
      'capacity',
      `A Brain holds at most ${LIMITS.workflowsPerBrain} Workflows. Remove one first.`,
    );
  }
  const plan = { environmentId: null, inputs: [], steps: [] };
  const blank = { id: randomUUID(), brainId, name: '', description: '', revision: 0, plan };
  const workflow = saveDraft(context, blank, draft);
  audit(context, 'workflow.create', { brainId, target: workflow.name });
  return workflow;
}

export function updateWorkflow(
  context: Context,
  current: WorkflowRow,
  edits: Partial<Draft>,
): WorkflowRow {
  const workflow = saveDraft(context, current, edits);
  audit(context, 'workflow.update', { brainId: workflow.brainId, target: workflow.name });
  return workflow;
}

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
  audit(context, 'workflow.publish', { brainId: workflow.brainId, target: workflow.name, detail });
}

export function removeWorkflow(context: Context, { id, brainId, name }: WorkflowRow): void {
  const { store } = context;
  const itsGrants = `FROM grants WHERE kind = 'workflow'
    AND subject IN (SELECT id FROM workflow_versions WHERE workflow_id = ?)`;
  store.run(
    `UPDATE profiles SET grants_revision = grants_revision + 1 WHERE id IN (SELECT profile_id ${itsGrants})`,
    id,
  );
  const grants = store.run(`DELETE ${itsGrants}`, id);
  store.run('DELETE FROM workflows WHERE id = ?', id);
  audit(context, 'workflow.remove', { brainId, target: name, detail: { grants } });
}
