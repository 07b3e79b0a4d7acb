import { asService } from '#electron/audit/record.ts';
import { findVersion } from '#electron/catalogue/workflow-rows.ts';
import type { Parts } from '#electron/parts.ts';
import type { Flag } from '#electron/store/store.ts';
import type { JsonObject } from '#shared/manifest.ts';
import type { Runner } from './runner.ts';
import { upcomingTimes } from './schedules.ts';

/** Timers stand still while a laptop sleeps, so a long wait is taken in steps. */
const LONGEST_WAIT_MS = 30_000;
/** A time that is noticed later than this was missed. */
const GRACE_MS = 60_000;

interface Due {
  workflowId: string;
  brainId: string;
  archived: Flag;
  cron: string;
  timeZone: string;
  inputs: string;
  at: number;
}

const EARLIEST = `SELECT workflow_id AS workflowId, brain_id AS brainId, archived, cron,
  time_zone AS timeZone, inputs, upcoming ->> 0 AS at FROM workflow_schedules
  JOIN workflows w ON w.id = workflow_id JOIN brains b ON b.id = brain_id
  WHERE upcoming <> '[]' ORDER BY at LIMIT 1`;

/** Starts runs when their time comes. With no schedule it holds no timer. */
export class Scheduler {
  readonly #parts: Parts;
  readonly #runner: Runner;
  #startedAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #stopWatching: (() => void) | undefined;
  #review = Promise.resolve();

  constructor(parts: Parts, runner: Runner) {
    this.#parts = parts;
    this.#runner = runner;
  }

  start(): void {
    this.#startedAt = this.#parts.clock();
    this.#stopWatching ??= this.#parts.store.onChange(() => this.#wakeIn(0));
    this.#wakeIn(0);
  }

  async close(): Promise<void> {
    this.#stopWatching?.();
    this.#stopWatching = undefined;
    clearTimeout(this.#timer);
    await this.#review;
  }

  #wakeIn(ms: number): void {
    clearTimeout(this.#timer);
    if (!this.#stopWatching) return;
    const wake = (): void => {
      this.#review = this.#review
        .then(() => this.#takeNext())
        .catch((error: unknown) => {
          this.#parts.log.failure('starting a scheduled Workflow', error);
          this.#wakeIn(LONGEST_WAIT_MS);
        });
    };
    this.#timer = setTimeout(wake, Math.min(ms, LONGEST_WAIT_MS)).unref();
  }

  async #takeNext(): Promise<void> {
    const { store, clock } = this.#parts;
    const { version } = store;
    const now = clock();
    const due = store.get<Due>(EARLIEST);
    if (!due) return;
    if (due.at > now) return this.#wakeIn(due.at - now);
    const upcoming = JSON.stringify(await upcomingTimes(due, now));
    // A change meanwhile has asked for another look already.
    if (store.version !== version || !this.#stopWatching) return;
    // The time is spent before the run starts, so no crash can bring it round again.
    const spend = 'UPDATE workflow_schedules SET upcoming = ? WHERE workflow_id = ?';
    store.transaction(() => store.run(spend, upcoming, due.workflowId));
    const wasMissed = due.at < this.#startedAt || now - due.at > GRACE_MS;
    if (!wasMissed) this.#launch(due, now);
  }

  #launch({ workflowId, brainId, archived, inputs }: Due, now: number): void {
    const { store, log } = this.#parts;
    const version = findVersion(store, workflowId);
    if (!version || archived || this.#runner.activeRunId(workflowId)) return;
    const order = { brainId, version, inputs: JSON.parse(inputs) as JsonObject };
    this.#runner
      .start(asService({ store, clock: () => now }), order)
      .catch((error: unknown) => log.failure('a scheduled Workflow', error));
  }
}
