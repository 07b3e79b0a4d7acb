import { randomUUID } from 'node:crypto';
import { type Acting, audit } from '#electron/audit/record.ts';
import { stepOf } from '#electron/catalogue/workflow-rows.ts';
import type { Gate } from '#electron/gateway/gate.ts';
import type { Parts } from '#electron/parts.ts';
import { instant } from '#electron/store/values.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Run, RunStep } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { Execution, type Order } from './execution.ts';
import { addRun } from './history.ts';

interface Active {
  execution: Execution;
  ending: Promise<Run>;
}

function newRun({ store, now, caller }: Acting, { version }: Order): Run {
  const steps = version.plan.steps.map((planned): RunStep => {
    const { id, connection, tool } = stepOf(store, planned);
    return { id, connection, tool, state: 'pending', durationMs: null, message: null };
  });
  const start = { startedBy: caller.account?.name ?? null, startedAt: instant(now) };
  return { id: randomUUID(), version: version.number, ...start, state: 'running', steps };
}

/** The runs of this process: at most one for each Workflow. */
export class Runner {
  readonly #parts: Parts;
  readonly #gate: Gate;
  readonly #active = new Map<string, Active>();

  constructor(parts: Parts, gate: Gate) {
    this.#parts = parts;
    this.#gate = gate;
  }

  activeRunId(workflowId: string): string | undefined {
    return this.#active.get(workflowId)?.execution.run.id;
  }

  requireIdle({ id, name }: Named): void {
    if (!this.#active.has(id)) return;
    throw new Refusal('conflict', `"${name}" is running. Wait for that run to end, or cancel it.`);
  }

  start(acting: Acting, order: Order): Promise<Run> {
    const { store } = acting;
    const { workflowId, name, number } = order.version;
    this.requireIdle({ id: workflowId, name });
    const run = newRun(acting, order);
    store.transaction(() => {
      addRun(store, workflowId, run);
      const detail = { version: number, run: run.id };
      audit(acting, 'workflow.run', { brainId: order.brainId, target: name, detail });
    });
    const execution = new Execution(this.#parts, this.#gate, order, run);
    const ending = execution.perform().finally(() => this.#active.delete(workflowId));
    this.#active.set(workflowId, { execution, ending });
    return ending;
  }

  async stop(workflowId: string, state: 'cancelled' | 'interrupted'): Promise<void> {
    const active = this.#active.get(workflowId);
    active?.execution.stop(state);
    // Whoever started it hears of a failure.
    await active?.ending.catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#active.keys(), (id) => this.stop(id, 'interrupted')));
  }
}
