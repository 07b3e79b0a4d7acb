import { findAccount } from '#electron/access/account-rows.ts';
import { findMembership } from '#electron/access/membership.ts';
import { connectionById, type ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Store } from '#electron/store/store.ts';
import { closed } from '#electron/upstream/failure.ts';
import { Refusal } from '#shared/errors.ts';
import type { RunParts } from './run.ts';
import { type Lease, type Principal, Server } from './server.ts';
import { MINUTE_MS, readSettings } from './settings.ts';

const IDLE_CHECK_MS = 5000;
/** How often one caller follows a server that is replaced while it starts. */
const ATTEMPTS = 3;

function keyOf(connection: ConnectionRow, principal: Principal): string {
  return connection.id + principal.id;
}

/** Whether a Workflow's version still exists, in a Brain that is in use. */
function mayRun(store: Store, versionId: string): boolean {
  const sql = `SELECT count(*) FROM workflow_versions v JOIN workflows w ON w.id = workflow_id
    JOIN brains b ON b.id = brain_id WHERE v.id = ? AND NOT archived`;
  return store.count(sql, versionId) > 0;
}

/** Starts servers when they are called, and stops them when they are idle or outdated. */
export class Supervisor {
  readonly #parts: RunParts;
  readonly #servers = new Map<string, Server>();
  readonly #stopWatching: () => void;
  #idleTimer: NodeJS.Timeout | undefined;
  #reviewedVersion = -1;
  #isClosed = false;

  constructor(parts: RunParts) {
    this.#parts = parts;
    this.#stopWatching = parts.store.onChange(() => {
      if (this.#servers.size > 0) setImmediate(() => this.#tidy());
    });
  }

  /**
   * A session whose tools the catalogue has seen, on the connection's present configuration. It
   * checks no rights. Whatever it throws, no call was sent, and the message may quote stderr.
   */
  async acquire(connection: ConnectionRow, principal: Principal): Promise<Lease> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const server = this.#serverFor(connection, principal);
      try {
        const session = await server.ready();
        if (this.#isCurrent(server) && session?.isOpen) return server.lease(session);
      } catch (error) {
        if (this.#isCurrent(server)) throw error;
      }
      if (server.wasStoppedByHand) break;
    }
    throw closed(true);
  }

  /** Those that run, and those that have failed. */
  list(): Server[] {
    this.#tidy();
    return [...this.#servers.values()].filter(({ run, lastFailure }) => run ?? lastFailure);
  }

  /** Ends calls in flight, and forgets failures, so the next call starts it without a wait. */
  stop(server: Server): Promise<void> {
    server.wasStoppedByHand = true;
    return this.#retire(server);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#stopWatching();
    await Promise.all(Array.from(this.#servers.values(), (server) => this.#retire(server)));
  }

  #serverFor(given: ConnectionRow, principal: Principal): Server {
    if (this.#isClosed) throw closed(true);
    this.#retireOutdated();
    const key = keyOf(given, principal);
    const known = this.#servers.get(key);
    if (known) return known;
    // The caller's row may be from before a wait.
    const connection = this.#runnable(given.id, principal);
    if (!connection) {
      throw new Refusal('conflict', `"${given.name}" can no longer be used. List the tools again.`);
    }
    const server = new Server(this.#parts, connection, principal);
    this.#servers.set(key, server);
    this.#idleTimer ??= setInterval(() => this.#tidy(), IDLE_CHECK_MS).unref();
    return server;
  }

  #isCurrent(server: Server): boolean {
    this.#retireOutdated();
    return this.#servers.get(keyOf(server.connection, server.principal)) === server;
  }

  #runnable(connectionId: string, principal: Principal): ConnectionRow | undefined {
    const { store } = this.#parts;
    const connection = connectionById(store, connectionId);
    if (!connection || connection.unavailable) return undefined;
    const account = findAccount(store, principal.id);
    if (!account) return mayRun(store, principal.id) ? connection : undefined;
    if (account.disabled) return undefined;
    if (connection.personal) return connection;
    const brain = findMembership(store, account.id, connection.scopeId);
    return brain && !brain.archived ? connection : undefined;
  }

  #tidy(): void {
    if (this.#servers.size === 0) return;
    const { store, clock, log } = this.#parts;
    try {
      this.#retireOutdated();
      const idleSince = clock() - readSettings(store).idleMinutes * MINUTE_MS;
      for (const server of this.#servers.values()) {
        if (server.isIdleSince(idleSince)) void this.#retire(server);
      }
    } catch (error) {
      log.failure('reviewing the running servers', error);
    }
  }

  #retireOutdated(): void {
    const { store, endpoints } = this.#parts;
    if (store.version === this.#reviewedVersion) return;
    for (const server of this.#servers.values()) {
      const connection = this.#runnable(server.connection.id, server.principal);
      if (connection && endpoints.stamp(connection) === server.stamp)
        server.connection = connection;
      else void this.#retire(server);
    }
    this.#reviewedVersion = store.version;
  }

  async #retire(server: Server): Promise<void> {
    this.#servers.delete(keyOf(server.connection, server.principal));
    if (this.#servers.size === 0) {
      clearInterval(this.#idleTimer);
      this.#idleTimer = undefined;
    }
    this.#parts.changes.touch();
    await server.run?.stop();
  }
}
