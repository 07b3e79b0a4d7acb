import { randomUUID } from 'node:crypto';
import type { Trip } from '#electron/consent/consents.ts';
import type { Changes } from '#electron/dispatch/changes.ts';
import type { SignInAttempt } from '#shared/contract/oauth.ts';

interface Attempt {
  id: string;
  trip: Trip<unknown>;
  /** Why it ended before the browser was sent anywhere. */
  problem?: string;
}

/** The latest attempt to sign each connection in. */
export class Attempts {
  readonly #changes: Changes;
  readonly #latest = new Map<string, Attempt>();

  constructor(changes: Changes) {
    this.#changes = changes;
  }

  start(connectionId: string, trip: Trip<unknown>): { id: string; fail(problem: string): void } {
    this.cancel(connectionId);
    const attempt: Attempt = { id: randomUUID(), trip };
    this.#latest.set(connectionId, attempt);
    const fail = (problem: string): void => {
      attempt.problem = problem;
      trip.cancel();
      this.#changes.touch();
    };
    return { id: attempt.id, fail };
  }

  cancel(connectionId: string): void {
    this.#latest.get(connectionId)?.trip.cancel();
    this.#latest.delete(connectionId);
    this.#changes.touch();
  }

  view(connectionId: string): SignInAttempt | null {
    const attempt = this.#latest.get(connectionId);
    if (!attempt) return null;
    const status = attempt.trip.status();
    const problem = status.state === 'failed' ? (attempt.problem ?? status.refusal.message) : null;
    return { id: attempt.id, state: status.state, problem };
  }
}
