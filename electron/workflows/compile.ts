import { hash } from 'node:crypto';
import { findConnection } from '#electron/catalogue/connection-rows.ts';
import {
  connectionOfStep,
  type Plan,
  type PlannedStep,
  type WorkflowRow,
} from '#electron/catalogue/workflow-rows.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import type { Store } from '#electron/store/store.ts';

/** A step follows its connection through a renaming and, once that is gone, goes by the name. */
export function bind(store: Store, brainId: string, step: PlannedStep): PlannedStep {
  const found = connectionOfStep(store, step) ?? findConnection(store, brainId, step.connection);
  return found ? { ...step, connection: found.name, connectionId: found.id } : step;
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
