import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Parts } from '#electron/parts.ts';
import { CALL_LOG_FILE } from '#electron/store/files.ts';
import { openStore } from '#electron/store/open.ts';
import { isReadOnly } from '#electron/store/read-only.ts';
import type { Store } from '#electron/store/store.ts';
import { CALL_LOG_MIGRATIONS } from './log-format.ts';
import { pruneStep } from './log-pruning.ts';
import { recoverUnderWay, saveUnderWay } from './log-recovery.ts';
import { type CallRecord, type Queued, toQueued, writeCalls } from './log-writes.ts';
import { MINUTE_MS, readSettings } from './settings.ts';

const FLUSH_MS = 250;
/** Either of these has a batch written at once, which bounds the memory that it takes. */
const BATCH_CALLS = 512;
const BATCH_CHARACTERS = 2 ** 21;
const TOUCH_MS = 1000;
const PRUNE_MS = MINUTE_MS;
const PRUNE_PAUSE_MS = 10;

/** The log of calls, in a database of its own that is opened when it is first needed. */
export class CallLog {
  readonly #parts: Parts;
  readonly #path: string | null;
  /** No Set: adding and deleting for each call doubled the service's memory under load. */
  #underWay: { entry?: () => CallRecord }[] = [];
  #store: Store | undefined;
  #queue: Queued[] = [];
  #characters = 0;
  #lost = 0;
  #isFailing = false;
  #isClosed = false;
  #flushTimer: NodeJS.Timeout | undefined;
  #touchTimer: NodeJS.Timeout | undefined;
  #pruneTimer: NodeJS.Timeout | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#path = parts.home === null ? null : join(parts.home, CALL_LOG_FILE);
  }

  /** How many calls could not be written since the service started. */
  get lost(): number {
    return this.#lost;
  }

  /**
   * Keeps `entry` on disk, from the next batch on, as what a crash makes of a call that has been
   * sent. Returns what withdraws it, to be called before the call is recorded.
   */
  hold(entry: () => CallRecord): () => void {
    const held: { entry?: typeof entry } = { entry };
    this.#underWay.push(held);
    this.#flushSoon();
    return () => (held.entry = undefined);
  }

  /** Never throws: a log that cannot be written does not fail a call. */
  record(call: CallRecord): void {
    if (this.#isClosed) return;
    const queued = toQueued(call);
    this.#queue.push(queued);
    this.#characters += (queued.arguments?.length ?? 0) + (queued.result?.length ?? 0);
    if (this.#queue.length >= BATCH_CALLS || this.#characters >= BATCH_CHARACTERS) this.#flush();
    else this.#flushSoon();
    this.#touchTimer ??= setTimeout(() => this.#touch(), TOUCH_MS).unref();
  }

  /** The database with every call so far in it, or null if there has never been one. */
  read(): Store | null {
    this.#flush();
    const exists = this.#store ?? (this.#path !== null && existsSync(this.#path));
    return exists ? this.#open() : null;
  }

  /** Prunes after `delayMs`, and every minute from then on. */
  startPruning(delayMs = PRUNE_MS): void {
    clearTimeout(this.#pruneTimer);
    this.#pruneTimer = setTimeout(() => this.#prune(), delayMs).unref();
  }

  close(): void {
    this.#flush();
    this.#isClosed = true;
    clearTimeout(this.#touchTimer);
    clearTimeout(this.#pruneTimer);
    this.#store?.close();
  }

  #open(): Store {
    if (this.#store) return this.#store;
    const readOnly = isReadOnly(this.#parts.store);
    const store = openStore({
      path: this.#path,
      migrations: CALL_LOG_MIGRATIONS,
      synchronous: 'NORMAL',
      readOnly,
    });
    this.#store = store;
    // Arguments and results that are past the retention must not linger in free pages.
    store.database.pragma('secure_delete = ON');
    // Writes go to the ends of the table and its indexes, so a small cache serves as well.
    store.database.pragma('cache_size = -2048');
    try {
      if (!readOnly) recoverUnderWay(store);
    } catch (error) {
      this.#complain(error);
    }
    return store;
  }

  #flushSoon(): void {
    if (!this.#isClosed) this.#flushTimer ??= setTimeout(() => this.#flush(), FLUSH_MS).unref();
  }

  #flush(): void {
    const calls = this.#queue;
    if (calls.length === 0 && !this.#flushTimer) return;
    clearTimeout(this.#flushTimer);
    this.#flushTimer = undefined;
    this.#queue = [];
    this.#characters = 0;
    this.#underWay = this.#underWay.filter(({ entry }) => entry);
    try {
      const store = this.#open();
      const underWay = this.#underWay.flatMap(({ entry }) => (entry ? toQueued(entry()) : []));
      store.transaction(() => {
        writeCalls(store, calls);
        saveUnderWay(store, underWay);
      });
      this.#isFailing = false;
    } catch (error) {
      this.#lost += calls.length;
      this.#complain(error);
    }
  }

  #touch(): void {
    this.#touchTimer = undefined;
    this.#parts.changes.touch();
  }

  #prune(): void {
    let hasMore = false;
    try {
      const store = this.read();
      hasMore = !!store && pruneStep(store, readSettings(this.#parts.store), this.#parts.clock());
    } catch (error) {
      this.#complain(error);
    }
    this.startPruning(hasMore ? PRUNE_PAUSE_MS : PRUNE_MS);
  }

  #complain(error: unknown): void {
    if (!this.#isFailing) this.#parts.log.failure('writing the call log', error);
    this.#isFailing = true;
  }
}
