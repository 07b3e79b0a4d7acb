import { randomUUID } from 'node:crypto';
import type { Store } from '#electron/store/store.ts';

/**
 * - `catalogue`: a commit, or a grant or group that has lapsed. Rights and tools may differ.
 * - `approvals`: a call has begun or ceased to wait for a person.
 * - `activity`: anything else that a screen shows. With calls being logged, this is frequent.
 */
export type ChangeKind = 'catalogue' | 'approvals' | 'activity';
export type ChangeListener = (kind: ChangeKind) => void;

/** Timers stand still while a laptop sleeps, so a long wait for a lapse is taken in steps. */
const LONGEST_WAIT_MS = 60_000;

/** Knows, at almost no cost, whether anything that a screen shows may have changed. */
export class Changes {
  readonly #store: Store;
  readonly #boot = randomUUID().slice(0, 8);
  readonly #clock: () => number;
  readonly #listeners = new Set<ChangeListener>();
  #lapseTimer: NodeJS.Timeout | undefined;
  #touches = 0;
  #lapse = { version: -1, at: 0 };

  constructor(store: Store, clock: () => number = Date.now) {
    this.#store = store;
    this.#clock = clock;
    store.onChange(() => this.#catalogueChanged());
  }

  /** Reports a change that the catalogue does not hold, such as a server that has started. */
  touch(kind: Exclude<ChangeKind, 'catalogue'> = 'activity'): void {
    this.#touches += 1;
    for (const listener of this.#listeners) listener(kind);
  }

  /** `listener` runs in the tick of the change, and must not throw. Returns a way to stop. */
  subscribe(listener: ChangeListener): () => void {
    this.#listeners.add(listener);
    if (this.#listeners.size === 1) this.#awaitLapse();
    return () => void this.#listeners.delete(listener);
  }

  close(): void {
    this.#listeners.clear();
    clearTimeout(this.#lapseTimer);
  }

  /** When a grant or a group next lapses. Rights change then, although nothing is written. */
  nextLapse(now: number): number {
    const { version } = this.#store;
    if (version !== this.#lapse.version || now >= this.#lapse.at) {
      const [at] = this.#store.column<number | null>(
        `SELECT min(at) FROM (
           SELECT min(expires_at) AS at FROM grants WHERE expires_at > @now
           UNION ALL SELECT min(lapses_at) FROM account_groups WHERE lapses_at > @now)`,
        { now },
      );
      this.#lapse = { version, at: at ?? Infinity };
    }
    return this.#lapse.at;
  }

  stamp(now: number): string {
    return `${this.#boot}.${this.#store.version}.${this.#touches}.${this.nextLapse(now)}`;
  }

  #catalogueChanged(): void {
    this.#awaitLapse();
    for (const listener of this.#listeners) listener('catalogue');
  }

  #awaitLapse(): void {
    clearTimeout(this.#lapseTimer);
    if (this.#listeners.size === 0) return;
    const now = this.#clock();
    const at = this.nextLapse(now);
    if (at !== Infinity) this.#waitUntil(at, now);
  }

  #waitUntil(at: number, now: number): void {
    if (now >= at) return this.#catalogueChanged();
    const wait = Math.min(at - now, LONGEST_WAIT_MS);
    this.#lapseTimer = setTimeout(() => this.#waitUntil(at, this.#clock()), wait).unref();
  }
}
