import { asService } from '#electron/audit/record.ts';
import { connectionById, type ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Parts } from '#electron/parts.ts';
import type { Endpoint } from '#electron/upstream/endpoint.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import { secretsStamp } from '#electron/vault/secrets.ts';
import { Refusal } from '#shared/errors.ts';
import type { Endpoints } from './endpoints.ts';
import { type Finding, recordFinding, type Sighting } from './findings.ts';
import { secretOwner } from './secrets.ts';

interface Probe {
  /** All that it was started with, OAuth tokens included. */
  basis: string;
  stop: AbortController;
  done: Promise<void>;
}

/** Finds out, and records, whether a connection's server answers and what it lists. */
export class Prober {
  readonly #parts: Parts;
  readonly #endpoints: Endpoints;
  readonly #running = new Map<string, Probe>();

  constructor(parts: Parts, endpoints: Endpoints) {
    this.#parts = parts;
    this.#endpoints = endpoints;
  }

  /**
   * Lists a connection's tools, and records its health and drift. A bad server is no error. What
   * keeps the probe from running is a refusal: a locked vault, no runner, a disabled connector.
   */
  async probe(connectionId: string): Promise<void> {
    const { store } = this.#parts;
    const connection = connectionById(store, connectionId);
    if (!connection) return;
    const basis = this.#endpoints.setup(connection) + secretsStamp(store, secretOwner(connection));
    let probe = this.#running.get(connectionId);
    if (probe?.basis !== basis) {
      probe?.stop.abort();
      probe = this.#start(connection, basis);
    }
    // Whoever waited for a probe that was overtaken gets the result of the later one.
    while (probe) {
      await probe.done;
      probe = probe.stop.signal.aborted ? this.#running.get(connectionId) : undefined;
    }
  }

  /** For a probe that follows something else, which must not fail with it. Says whether it ran. */
  async probeIfPossible(connectionId: string): Promise<boolean> {
    try {
      await this.probe(connectionId);
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  /**
   * The way for a live session to report a listing or a failure. Ask for it as soon as `endpoint`
   * is resolved: reports are ignored once the connection's configuration has changed.
   */
  reporterFor(connection: ConnectionRow, endpoint: Endpoint): (seen: Sighting) => void {
    const setup = this.#endpoints.setup(connection);
    return (seen) => this.#record(connection.id, setup, { by: 'session', seen, endpoint });
  }

  /** A probe that the service cuts short says nothing about its server. */
  close(): void {
    for (const { stop } of this.#running.values()) stop.abort();
  }

  #start(connection: ConnectionRow, basis: string): Probe {
    const stop = new AbortController();
    const done = this.#run(connection, stop.signal).finally(() => {
      if (this.#running.get(connection.id)?.stop === stop) this.#running.delete(connection.id);
    });
    const probe = { basis, stop, done };
    this.#running.set(connection.id, probe);
    return probe;
  }

  async #run(connection: ConnectionRow, signal: AbortSignal): Promise<void> {
    const { upstream } = this.#parts;
    const setup = this.#endpoints.setup(connection);
    let endpoint: Endpoint | undefined;
    let seen: Sighting;
    try {
      endpoint = await this.#endpoints.resolve(connection);
      seen = await upstream.listTools(endpoint, { signal });
    } catch (error) {
      if (signal.aborted || !this.#endpoints.isCurrent(connection.id, setup)) return;
      if (!(error instanceof UpstreamFailure)) throw error;
      seen = error;
    }
    if (!signal.aborted) this.#record(connection.id, setup, { by: 'probe', seen, endpoint });
  }

  #record(connectionId: string, setup: string, finding: Finding): void {
    const { store } = this.#parts;
    const connection = connectionById(store, connectionId);
    if (!connection || this.#endpoints.setup(connection) !== setup) return;
    const acting = asService(this.#parts);
    store.transaction(() => recordFinding(acting, connection, finding));
  }
}
