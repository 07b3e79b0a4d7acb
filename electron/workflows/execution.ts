import { actorName, type PlannedStep, type VersionRow } from '#electron/catalogue/workflow-rows.ts';
import { asRefusal } from '#electron/dispatch/dispatch.ts';
import type { Gate } from '#electron/gateway/gate.ts';
import { member } from '#electron/manifests/json.ts';
import type { Parts } from '#electron/parts.ts';
import type { CallAnswer } from '#shared/contract/calls.ts';
import type { Run, RunStep } from '#shared/contract/workflows.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { ended, saveRun } from './history.ts';
import { resolveInputs } from './inputs.ts';
import { exposedNameOf, reachOfStep } from './reach.ts';
import { expand, type Scope } from './references.ts';

type Ending = Pick<RunStep, 'message' | 'output'> & { state: Run['state'] };

export interface Order {
  brainId: string;
  version: VersionRow;
  inputs: JsonObject;
}

/** What a server said is a result, even of an error, so it stays out of the stored message. */
function endingOf(answer: CallAnswer): Ending {
  if ('rpcError' in answer) {
    const { code, message: text } = answer.rpcError;
    return {
      state: 'failed',
      message: `The server answered with error ${code}.`,
      output: { text },
    };
  }
  const { content, structuredContent: data, isError } = answer.result;
  const texts = (Array.isArray(content) ? content : []).map((block) => member(block, 'text'));
  const output = { text: texts.filter((text) => typeof text === 'string').join('\n'), data };
  if (isError === true) return { state: 'failed', message: 'The tool reported an error.', output };
  return { state: 'succeeded', message: null, output };
}

/** One run's way through its steps. It is also the session for "once per session". */
export class Execution {
  readonly run: Run;
  readonly #parts: Parts;
  readonly #gate: Gate;
  readonly #order: Order;
  readonly #abort = new AbortController();
  readonly #results: Scope['steps'] = {};
  #stoppedAs: 'cancelled' | 'interrupted' | undefined;

  constructor(parts: Parts, gate: Gate, order: Order, run: Run) {
    this.#parts = parts;
    this.#gate = gate;
    this.#order = order;
    this.run = run;
  }

  stop(state: 'cancelled' | 'interrupted'): void {
    this.#stoppedAs ??= state;
    this.#abort.abort();
  }

  async perform(): Promise<Run> {
    const run = ended(this.run, await this.#takeSteps());
    saveRun(this.#parts.store, run);
    return run;
  }

  async #takeSteps(): Promise<Run['state']> {
    for (const [position, step] of this.#order.version.plan.steps.entries()) {
      if (this.#stoppedAs) return this.#stoppedAs;
      const record = this.run.steps[position] as RunStep;
      record.state = 'running';
      // On disk before it is sent, so that a crash cannot hide a step that may have acted.
      saveRun(this.#parts.store, this.run);
      const startedAt = performance.now();
      const ending = await this.#call(step).then(endingOf, (error: unknown) =>
        this.#failure(error),
      );
      if (ending.state === 'interrupted') return ending.state;
      Object.assign(record, ending, { durationMs: Math.round(performance.now() - startedAt) });
      if (ending.state !== 'succeeded' || !ending.output) return ending.state;
      this.#results[step.id] = ending.output;
    }
    return 'succeeded';
  }

  async #call(step: PlannedStep): Promise<CallAnswer> {
    const { store, clock } = this.#parts;
    const { brainId, version } = this.#order;
    // A schedule's inputs may date from an earlier version, and then this is where it shows.
    const inputs = resolveInputs(version.plan.inputs, this.#order.inputs);
    return await this.#gate.call({
      principal: { id: version.id, name: actorName(version) },
      device: null,
      reach: () => reachOfStep({ store, now: clock() }, version, step),
      brainId: () => brainId,
      name: exposedNameOf(store, step),
      arguments: expand(step.arguments, { inputs, steps: this.#results }),
      channel: { signal: this.#abort.signal, session: this },
    });
  }

  #failure(error: unknown): Ending {
    const { message } = asRefusal(error, 'a step of a Workflow', this.#parts.log);
    return { state: this.#stoppedAs ?? 'failed', message };
  }
}
