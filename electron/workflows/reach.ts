import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import {
  fitsEnvironment,
  type ProfileRow,
  profilesHolding,
} from '#electron/catalogue/profile-rows.ts';
import { workflowStanding } from '#electron/catalogue/rights.ts';
import { requireInUse } from '#electron/catalogue/use.ts';
import {
  connectionOfStep,
  type PlannedStep,
  type VersionRow,
} from '#electron/catalogue/workflow-rows.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import { Outlet } from '#electron/gateway/outlet.ts';
import type { Reach } from '#electron/gateway/reach.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import { named } from '#electron/store/values.ts';
import type { Named } from '#shared/contract/fields.ts';
import { Refusal } from '#shared/errors.ts';

/** The profiles through which a version could use a connection. */
export function profilesFor(
  store: Store,
  { plan }: VersionRow,
  connection: ConnectionRow,
): ProfileRow[] {
  if (!fitsEnvironment(plan, connection)) return [];
  return profilesHolding(store, connection.id).filter(
    (profile) => profile.enabled && fitsEnvironment(plan, profile),
  );
}

export function holdsUse(moment: Moment, version: VersionRow, connection: ConnectionRow): boolean {
  return profilesFor(moment.store, version, connection).some(
    ({ id }) => workflowStanding(moment, id, version.id).effective.use,
  );
}

/** A step reaches its one connection, on the version's own grant. No account comes into it. */
export function reachOfStep(moment: Moment, version: VersionRow, step: PlannedStep): Reach {
  const { store } = moment;
  const connection = connectionOfStep(store, step);
  if (!connection) {
    throw new Refusal(
      'conflict',
      `The connection "${step.connection}" was deleted, so this version is stale. Mend the step and publish again.`,
    );
  }
  const sql = 'SELECT id, name, archived FROM brains WHERE id = ?';
  const brain = store.get(sql, connection.scopeId) as Named & { archived: Flag };
  requireInUse(brain);
  if (!holdsUse(moment, version, connection)) {
    throw new Refusal(
      'forbidden',
      `Version ${version.number} needs Use on an enabled profile that holds "${connection.name}". Anyone with Share on one can grant it.`,
    );
  }
  const outlet = new Outlet(store, connection, connection.slug);
  if (![...outlet.tools.values()].some(({ name }) => name === step.tool)) {
    throw new Refusal(
      'not_found',
      `"${connection.name}" no longer has an approved tool "${step.tool}". Mend the step and publish again.`,
    );
  }
  return { brain: named(brain), outlets: new Map([[outlet.prefix, outlet]]), loss: undefined };
}

/** The gate routes by this. A tool that is gone keeps its own name, for the log of its refusal. */
export function exposedNameOf(store: Store, step: PlannedStep): string {
  const connection = connectionOfStep(store, step);
  if (!connection) return step.tool;
  const { tools } = new Outlet(store, connection, connection.slug);
  return [...tools].find(([, tool]) => tool.name === step.tool)?.[0] ?? step.tool;
}
