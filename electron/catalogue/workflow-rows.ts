import type { Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey } from '#electron/store/values.ts';
import type { Step, WorkflowInput } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { connectionById, type ConnectionRow } from './connection-rows.ts';

/** `connection` is the name that it had, which outlasts it. A draft may name one that is not there. */
export interface PlannedStep extends Step {
  connectionId: string | null;
}

export interface Plan {
  environmentId: string | null;
  inputs: WorkflowInput[];
  steps: PlannedStep[];
}

export interface WorkflowRow {
  id: string;
  brainId: string;
  name: string;
  description: string;
  revision: number;
  plan: Plan;
}

export interface VersionRow {
  id: string;
  workflowId: string;
  name: string;
  number: number;
  hash: string;
  publishedAt: number;
  publishedBy: string;
  plan: Plan;
}

type Stored<Row> = Omit<Row, 'plan'> & { plan: string };

const WORKFLOWS =
  'SELECT id, brain_id AS brainId, name, description, revision, plan FROM workflows';
const VERSIONS = `SELECT v.id, workflow_id AS workflowId, name, number, hash, v.plan,
  published_at AS publishedAt, published_by AS publishedBy
  FROM workflow_versions v JOIN workflows w ON w.id = workflow_id`;

function parsed<Row extends { plan: string }>(row: Row): Omit<Row, 'plan'> & { plan: Plan } {
  return { ...row, plan: JSON.parse(row.plan) as Plan };
}

export function findWorkflow(store: Store, brainId: string, name: string): WorkflowRow | undefined {
  const row = store.get<Stored<WorkflowRow>>(
    `${WORKFLOWS} WHERE brain_id = @brainId AND ${BY_KEY}`,
    {
      brainId,
      key: nameKey(name),
    },
  );
  return row && parsed(row);
}

export function workflowsOfBrain(store: Store, brainId: string): WorkflowRow[] {
  const sql = `${WORKFLOWS} WHERE brain_id = ? ORDER BY name_key`;
  return store.all<Stored<WorkflowRow>>(sql, brainId).map(parsed);
}

export function saveWorkflow(store: Store, workflow: WorkflowRow): void {
  const { plan, name } = workflow;
  store.run(
    `INSERT INTO workflows VALUES
       (@id, @brainId, @name, @key, @environmentId, @revision, @description, @plan)
     ON CONFLICT (id) DO UPDATE SET name = @name, name_key = @key, revision = @revision,
       environment_id = @environmentId, description = @description, plan = @plan`,
    {
      ...workflow,
      key: nameKey(name),
      environmentId: plan.environmentId,
      plan: JSON.stringify(plan),
    },
  );
}

export function versionById(store: Store, id: string): VersionRow | undefined {
  const row = store.get<Stored<VersionRow>>(`${VERSIONS} WHERE v.id = ?`, id);
  return row && parsed(row);
}

/** The latest, unless a number is given. */
export function findVersion(
  store: Store,
  workflowId: string,
  number?: number,
): VersionRow | undefined {
  const row = store.get<Stored<VersionRow>>(
    `${VERSIONS} WHERE workflow_id = @workflowId AND number = coalesce(@number, number)
     ORDER BY number DESC LIMIT 1`,
    { workflowId, number: number ?? null },
  );
  return row && parsed(row);
}

export function requireVersion(
  store: Store,
  { id, name }: WorkflowRow,
  number?: number,
): VersionRow {
  const version = findVersion(store, id, number);
  if (version) return version;
  if (number === undefined) {
    throw new Refusal('conflict', `"${name}" is only a draft. Publish it first.`);
  }
  throw new Refusal('not_found', `"${name}" has no version ${number}.`);
}

/** What a version is called where a person's name would stand. */
export function actorName({ name, number }: Pick<VersionRow, 'name' | 'number'>): string {
  return `Workflow ${name} v${number}`;
}

/** The id of the version that goes by this `actorName`. */
export function findActor(store: Store, brainId: string, actor: string): string | undefined {
  const versions = store.all<Pick<VersionRow, 'id' | 'name' | 'number'>>(
    `SELECT v.id, name, number FROM workflow_versions v JOIN workflows w ON w.id = workflow_id
     WHERE brain_id = ?`,
    brainId,
  );
  return versions.find((version) => nameKey(actorName(version)) === nameKey(actor))?.id;
}

/** Once a connection is deleted its steps go by name, which must be the last that it had. */
export function noteLastName(store: Store, { id, scopeId, name }: ConnectionRow): void {
  for (const workflow of workflowsOfBrain(store, scopeId)) {
    const steps = workflow.plan.steps.filter(({ connectionId }) => connectionId === id);
    for (const step of steps) step.connection = name;
    if (steps.length > 0) saveWorkflow(store, workflow);
  }
}

/** Undefined once it is deleted, and for a draft's step that never had one. */
export function connectionOfStep(
  store: Store,
  { connectionId }: PlannedStep,
): ConnectionRow | undefined {
  return connectionId === null ? undefined : connectionById(store, connectionId);
}

/** Under the name that its connection has now. */
export function stepOf(store: Store, planned: PlannedStep): Step {
  const { connectionId: _id, ...step } = planned;
  return { ...step, connection: connectionOfStep(store, planned)?.name ?? step.connection };
}
