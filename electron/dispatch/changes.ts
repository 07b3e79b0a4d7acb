import { randomUUID } from 'node:crypto';
import type { Store } from '#electron/store/store.ts';

/** Knows, at almost no cost, whether anything that a screen shows may have changed. */
export class Changes {
  readonly #store: Store;
  readonly #boot = randomUUID().slice(0, 8);
  #touches = 0;
  #lapse = { version: -1, at: 0 };

  constructor(store: Store) {
    this.#store = store;
  }

  /** Reports a change that the catalogue does not hold, such as a server that has started. */
  touch(): void {
    this.#touches += 1;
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
}
