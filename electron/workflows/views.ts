import { namedEnvironment } from '#electron/access/environments.ts';
import { isAdmin, type Membership, requireMember } from '#electron/access/membership.ts';
import { requireConnectionIn } from '#electron/catalogue/connection-scope.ts';
import { standingOf } from '#electron/catalogue/rights.ts';
import {
  connectionOfStep,
  findVersion,
  type Plan,
  type PlannedStep,
  requireVersion,
  stepOf,
  type VersionRow,
  type WorkflowRow,
  workflowsOfBrain,
} from '#electron/catalogue/workflow-rows.ts';
import type { Context, Moment } from '#electron/dispatch/context.ts';
import { requireRoute } from '#electron/gateway/reach.ts';
import type { Store } from '#electron/store/store.ts';
import { instant, named } from '#electron/store/values.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type {
  PublishedStep,
  Version,
  VersionSummary,
  WorkflowDetail,
  WorkflowSummary,
} from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { byName } from '#shared/name-order.ts';
import { visibleTo } from './access.ts';
import { compile } from './compile.ts';
import { draftOf } from './drafts.ts';
import { exposedNameOf, holdsUse, profilesFor, reachOfStep } from './reach.ts';
import { misfitOf, scheduleOf } from './schedules.ts';

function deletedIn(store: Store, { steps }: Plan): string[] {
  const orphans = steps.filter((step) => !connectionOfStep(store, step));
  return [...new Set(orphans.map(({ connection }) => connection))];
}

/** Asks what the gate will ask, short of the arguments. */
function outlook(
  moment: Moment,
  version: VersionRow,
  step: PlannedStep,
): Pick<PublishedStep, 'obstacle' | 'needsApproval'> {
  try {
    const reach = reachOfStep(moment, version, step);
    const { outlet, tool } = requireRoute(reach, exposedNameOf(moment.store, step));
    outlet.requireEnabled();
    outlet.requireOffered(tool);
    return { obstacle: null, needsApproval: tool.approval !== 'never' };
  } catch (error) {
    if (error instanceof Refusal) return { obstacle: error.message, needsApproval: false };
    throw error;
  }
}

function describeVersion(moment: Moment, brain: Membership, version: VersionRow): Version {
  const { store } = moment;
  const { number, hash, publishedAt, publishedBy, plan } = version;
  const steps = plan.steps.map((step): PublishedStep => {
    const connection = connectionOfStep(store, step);
    const lacksUse = connection && !holdsUse(moment, version, connection);
    const grantable = (lacksUse ? profilesFor(store, version, connection) : [])
      .filter(({ id }) => standingOf(moment, brain, id).effective.share)
      .map(named);
    return { ...stepOf(store, step), ...outlook(moment, version, step), grantable };
  });
  return {
    number,
    hash,
    publishedAt: instant(publishedAt),
    publishedBy,
    environment: namedEnvironment(store, plan.environmentId),
    inputs: plan.inputs,
    steps,
    deleted: deletedIn(store, plan),
  };
}

function versionsOf(store: Store, workflowId: string): VersionSummary[] {
  const rows = store.all<Pick<VersionRow, keyof VersionSummary>>(
    `SELECT number, hash, published_at AS publishedAt, published_by AS publishedBy
     FROM workflow_versions WHERE workflow_id = ? ORDER BY number DESC`,
    workflowId,
  );
  return rows.map((row) => ({ ...row, publishedAt: instant(row.publishedAt) }));
}

function summaryOf(store: Store, { id, name, description }: WorkflowRow): WorkflowSummary {
  const latest = findVersion(store, id);
  const stale = !!latest && deletedIn(store, latest.plan).length > 0;
  return { id, name, description, version: latest?.number ?? null, stale };
}

export function describeWorkflow(
  moment: Moment,
  brain: Membership,
  workflow: WorkflowRow,
  number?: number,
): WorkflowDetail {
  const { store } = moment;
  const latest = findVersion(store, workflow.id);
  const shown = number === undefined ? latest : requireVersion(store, workflow, number);
  const mayEdit = isAdmin(brain);
  const schedule = mayEdit ? scheduleOf(moment, workflow.id) : null;
  return {
    ...summaryOf(store, workflow),
    revision: workflow.revision,
    published: shown ? describeVersion(moment, brain, shown) : null,
    versions: versionsOf(store, workflow.id),
    draft: mayEdit ? draftOf(store, workflow) : null,
    hasUnpublishedChanges: mayEdit && compile(store, workflow).hash !== latest?.hash,
    schedule: schedule && { ...schedule, misfit: latest && misfitOf(schedule, latest) },
  };
}

/** A draft is for admins alone, and so is the fact that it names a connection. */
function usesConnection(
  store: Store,
  brain: Membership,
  workflow: WorkflowRow,
  id: string,
): boolean {
  const published = findVersion(store, workflow.id)?.plan.steps ?? [];
  const drafted = isAdmin(brain) ? compile(store, workflow).plan.steps : [];
  return [...published, ...drafted].some(({ connectionId }) => connectionId === id);
}

export function listWorkflows(context: Context, input: Parsed<'workflow.list'>): WorkflowSummary[] {
  const { store } = context;
  const brain = requireMember(context, input.brain);
  const wanted = input.connection && requireConnectionIn(store, brain.id, input.connection).id;
  return byName(workflowsOfBrain(store, brain.id))
    .filter(visibleTo(context, brain))
    .filter((workflow) => !wanted || usesConnection(store, brain, workflow, wanted))
    .map((workflow) => summaryOf(store, workflow));
}
