import { randomUUID } from 'node:crypto';
import { environmentId, namedEnvironment } from '#electron/access/environments.ts';
import { audit } from '#electron/audit/record.ts';
import { requireRoomInBrain } from '#electron/catalogue/capacity.ts';
import {
  findWorkflow,
  saveWorkflow,
  stepOf,
  type WorkflowRow,
} from '#electron/catalogue/workflow-rows.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { diffFields } from '#electron/manifests/diff.ts';
import type { Store } from '#electron/store/store.ts';
import type { Draft } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { bind } from './compile.ts';
import { requireStorable } from './inputs.ts';

export function draftOf(store: Store, { name, description, plan }: WorkflowRow): Draft {
  const environment = namedEnvironment(store, plan.environmentId)?.name ?? null;
  const steps = plan.steps.map((step) => stepOf(store, step));
  return { name, description, environment, inputs: plan.inputs, steps };
}

/** The Workflow's next revision, checked and not yet stored. */
function withEdits(store: Store, current: WorkflowRow, edits: Partial<Draft>): WorkflowRow {
  const { id, brainId, plan } = current;
  const { name = current.name, description = current.description, inputs = plan.inputs } = edits;
  const holder = findWorkflow(store, brainId, name);
  if (holder && holder.id !== id) {
    throw new Refusal('conflict', `This Brain has a Workflow "${holder.name}" already.`);
  }
  const steps =
    edits.steps?.map((step) => bind(store, brainId, { ...step, connectionId: null })) ?? plan.steps;
  requireStorable({ inputs, steps });
  const place =
    edits.environment === undefined
      ? plan.environmentId
      : environmentId(store, brainId, edits.environment);
  return {
    ...current,
    name,
    description,
    revision: current.revision + 1,
    plan: { environmentId: place, inputs, steps },
  };
}

export function createWorkflow(
  context: Context,
  brainId: string,
  draft: Partial<Draft>,
): WorkflowRow {
  const { store } = context;
  requireRoomInBrain(store, brainId, 'workflows');
  const plan = { environmentId: null, inputs: [], steps: [] };
  const blank = { id: randomUUID(), brainId, name: '', description: '', revision: 0, plan };
  const workflow = withEdits(store, blank, draft);
  saveWorkflow(store, workflow);
  audit(context, 'workflow.create', { brainId, target: workflow.name });
  return workflow;
}

export function updateWorkflow(
  context: Context,
  current: WorkflowRow,
  edits: Partial<Draft>,
): WorkflowRow {
  const { store } = context;
  const edited = withEdits(store, current, edits);
  const changed = diffFields(draftOf(store, current), draftOf(store, edited)).map(
    ({ field }) => field,
  );
  if (changed.length === 0) return current;
  saveWorkflow(store, edited);
  audit(context, 'workflow.update', {
    brainId: edited.brainId,
    target: edited.name,
    detail: { changed },
  });
  return edited;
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
