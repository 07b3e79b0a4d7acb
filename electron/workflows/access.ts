import {
  isAdmin,
  type Membership,
  requireActive,
  requireAdmin,
  requireMember,
} from '#electron/access/membership.ts';
import { profilesOfBrain } from '#electron/catalogue/profile-rows.ts';
import { standingsIn } from '#electron/catalogue/rights.ts';
import { findVersion, findWorkflow, type WorkflowRow } from '#electron/catalogue/workflow-rows.ts';
import type { Context, Moment } from '#electron/dispatch/context.ts';
import { Refusal } from '#shared/errors.ts';

interface WorkflowReference {
  brain?: string;
  workflow: string;
}

/** A sharer sees what is published, so as to know what a grant to it would allow. */
export function visibleTo(moment: Moment, brain: Membership): (workflow: WorkflowRow) => boolean {
  if (isAdmin(brain)) return () => true;
  const standing = standingsIn(moment, brain, brain.id);
  const shares = profilesOfBrain(moment.store, brain.id).some(
    ({ id }) => standing(id).effective.share,
  );
  return ({ id }) => shares && !!findVersion(moment.store, id);
}

function requireWorkflowIn(moment: Moment, brain: Membership, name: string): WorkflowRow {
  const workflow = findWorkflow(moment.store, brain.id, name);
  if (workflow && visibleTo(moment, brain)(workflow)) return workflow;
  throw new Refusal(
    'not_found',
    `There is no Workflow "${name}" in "${brain.name}", or this account may not see it.`,
  );
}

export function requireWorkflow(
  context: Context,
  input: WorkflowReference,
): [Membership, WorkflowRow] {
  const brain = requireMember(context, input.brain);
  return [brain, requireWorkflowIn(context, brain, input.workflow)];
}

/** `deed` completes "Only an admin of the Brain can …". */
export function administerWorkflow(
  context: Context,
  input: WorkflowReference,
  deed: string,
): [Membership, WorkflowRow] {
  const [brain, workflow] = requireWorkflow(context, input);
  requireAdmin(brain, deed);
  requireActive(brain);
  return [brain, workflow];
}
