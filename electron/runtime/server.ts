import { randomUUID } from 'node:crypto';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Session } from '#electron/upstream/session.ts';
import { Run, type RunParts } from './run.ts';

/** So many failures in a row cost no wait. */
const FREE_FAILURES = 2;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
/** A run that lasted this long starts the count of failures again. */
const STEADY_MS = 60_000;

/** Whom a server runs for. No two principals share a process or a session. */
export interface Principal {
  id: string;
  name: string;
}

export interface Lease {
  session: Session;
  /** Call it once, when the call is over. A server with a lease out is never idle. */
  release(): void;
}

interface Failure {
  at: number;
  cause: UpstreamFailure;
  stderr: string;
}

function backOff(failures: number): number {
  if (failures <= FREE_FAILURES) return 0;
  return Math.min(FIRST_WAIT_MS * 2 ** (failures - FREE_FAILURES - 1), LONGEST_WAIT_MS);
}

/** One configuration of a connection, for one principal, through its starts and crashes. */
export class Server {
  readonly id = randomUUID();
  readonly principal: Principal;
  readonly stamp: string;
  readonly #parts: RunParts;
  connection: ConnectionRow;
  run: Run | undefined;
  lastFailure: Failure | undefined;
  lastUsedAt: number;
  retryAt = 0;
  calls = 0;
  inFlight = 0;
  wasStoppedByHand = false;
  #failures = 0;

  constructor(parts: RunParts, connection: ConnectionRow, { id, name }: Principal) {
    this.#parts = parts;
    this.connection = connection;
    this.principal = { id, name };
    this.stamp = parts.endpoints.stamp(connection);
    this.lastUsedAt = parts.clock();
  }

  /** Starts it if need be. Undefined if it ended before it could be handed out. */
  async ready(): Promise<Session | undefined> {
    this.lastUsedAt = this.#parts.clock();
    const run = this.run ?? this.#start();
    return run.usable ?? run.ready();
  }

  lease(session: Session): Lease {
    this.calls += 1;
    this.inFlight += 1;
    return { session, release: this.#release };
  }

  isIdleSince(time: number): boolean {
    return !!this.run?.hasStarted && this.inFlight === 0 && this.lastUsedAt <= time;
  }

  readonly #release = (): void => {
    this.inFlight -= 1;
    this.lastUsedAt = this.#parts.clock();
  };

  #start(): Run {
    const wait = this.retryAt - this.#parts.clock();
    if (this.lastFailure && wait > 0) {
      const { fault, message } = this.lastFailure.cause;
      const pause = `It failed ${this.#failures} times in a row, and can be started again in ${Math.ceil(wait / 1000)} s.`;
      throw new UpstreamFailure(fault, `${pause} ${message}`, { unsent: true, pause });
    }
    const run: Run = new Run(this.#parts, this.connection, (cause) => this.#failed(run, cause));
    this.run = run;
    this.#parts.changes.touch();
    return run;
  }

  #failed(run: Run, cause: unknown): void {
    const at = this.#parts.clock();
    this.run = undefined;
    this.#parts.changes.touch();
    // A locked vault, or a session that a remote server let lapse, is no crash.
    if (!(cause instanceof UpstreamFailure)) return;
    if (cause.fault === 'closed' && run.hasStarted) return;
    this.lastFailure = { at, cause, stderr: run.session?.stderr() ?? '' };
    // Signing in again must work at once.
    if (cause.kind === 'unauthorized') return;
    const wasSteady = run.hasStarted && at - run.startedAt >= STEADY_MS;
    this.#failures = wasSteady ? 1 : this.#failures + 1;
    this.retryAt = at + backOff(this.#failures);
  }
}
