import { setTimeout as delay } from 'node:timers/promises';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Endpoints } from '#electron/connect/endpoints.ts';
import type { Sighting } from '#electron/connect/findings.ts';
import type { Prober } from '#electron/connect/prober.ts';
import type { Parts } from '#electron/parts.ts';
import { closed, UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Session } from '#electron/upstream/session.ts';

/** A server that keeps announcing changes is asked for its tools no oftener than this. */
const RELIST_PAUSE_MS = 250;

export interface RunParts extends Parts {
  endpoints: Endpoints;
  prober: Prober;
}

function isAlive(pid: number | undefined): boolean {
  try {
    return pid === undefined || process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** One life of a server, from its start to its end. */
export class Run {
  readonly startedAt: number;
  readonly #parts: RunParts;
  readonly #onFailure: (failure: unknown) => void;
  readonly #stop = new AbortController();
  readonly #ended = Promise.withResolvers<void>();
  readonly #opened: Promise<Session>;
  #session: Session | undefined;
  #report: ((seen: Sighting) => void) | undefined;
  #listing: Promise<void> | undefined;
  #announced = 1;
  #listed = 0;
  #isFollowing = false;

  /** `onFailure` is called once, unless the run is stopped first. */
  constructor(parts: RunParts, connection: ConnectionRow, onFailure: (failure: unknown) => void) {
    this.startedAt = parts.clock();
    this.#parts = parts;
    this.#onFailure = onFailure;
    this.#opened = this.#open(connection);
    this.#opened.catch((error: unknown) => this.#fail(error));
  }

  get session(): Session | undefined {
    return this.#session;
  }

  get hasStarted(): boolean {
    return this.#listed > 0;
  }

  /** The session, if the catalogue knows its present tools and a call can go to it at once. */
  get usable(): Session | undefined {
    const session = this.#session;
    const isListed = this.#listed === this.#announced;
    return isListed && session?.isOpen && isAlive(session.pid) ? session : undefined;
  }

  /** Waits for the start, and for a listing that is due. Undefined if the run has ended since. */
  async ready(): Promise<Session | undefined> {
    const session = await this.#opened;
    // A session outlives its program for as long as the rest of the process group takes to go.
    if (!isAlive(session.pid)) await this.#ended.promise;
    const due = this.#announced;
    while (session.isOpen && this.#listed < due) await this.#relist(session);
    return session.isOpen ? session : undefined;
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    this.#ended.resolve();
    await this.#session?.close();
  }

  async #open(connection: ConnectionRow): Promise<Session> {
    const { endpoints, prober, upstream, changes } = this.#parts;
    const { signal } = this.#stop;
    const endpoint = await endpoints.resolve(connection);
    this.#report = prober.reporterFor(connection, endpoint);
    const session = await upstream.open(endpoint, {
      signal,
      onToolsChanged: () => this.#onToolsChanged(),
      onClosed: (failure) => this.#fail(failure),
    });
    this.#session = session;
    if (signal.aborted) {
      await session.close();
      throw closed(true);
    }
    await this.#list(session);
    changes.touch();
    return session;
  }

  async #list(session: Session): Promise<void> {
    const announced = this.#announced;
    const listing = await session.listTools();
    if (this.#stop.signal.aborted) throw closed(true);
    this.#report?.(listing);
    this.#listed = announced;
  }

  #relist(session: Session): Promise<void> {
    const isNoisy = this.#listed > 2;
    return (this.#listing ??= delay(isNoisy ? RELIST_PAUSE_MS : 0)
      .then(() => this.#list(session))
      .finally(() => (this.#listing = undefined)));
  }

  #onToolsChanged(): void {
    this.#announced += 1;
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    void this.#followChanges();
  }

  async #followChanges(): Promise<void> {
    try {
      const session = await this.#opened;
      while (session.isOpen && this.#listed < this.#announced) await this.#relist(session);
    } catch {
      // The listing stays due, so the next call asks again and its caller learns the cause.
    } finally {
      this.#isFollowing = false;
    }
  }

  #fail(failure: unknown): void {
    if (this.#stop.signal.aborted) return;
    void this.stop();
    this.#onFailure(failure);
    // Neither a forgotten session nor one oversized answer makes a server unhealthy.
    if (!(failure instanceof UpstreamFailure) || failure.fault === 'closed') return;
    if (failure.fault === 'too_large' && this.hasStarted) return;
    try {
      this.#report?.(failure);
    } catch (error) {
      this.#parts.log.failure('recording a server’s health', error);
    }
  }
}
