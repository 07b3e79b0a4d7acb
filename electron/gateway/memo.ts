import type { Changes } from '#electron/dispatch/changes.ts';
import type { Moment } from '#electron/dispatch/context.ts';

/** Keeps the values that were made last, up to a number. */
export class Recent<Value> {
  readonly #values = new Map<string, Value>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  obtain(key: string, make: () => Value): Value {
    let value = this.#values.get(key);
    if (value !== undefined) return value;
    value = make();
    this.#values.set(key, value);
    const [oldest = key] = this.#values.keys();
    if (this.#values.size > this.#most) this.#values.delete(oldest);
    return value;
  }

  clear(): void {
    this.#values.clear();
  }
}

/** Keeps what is derived from the catalogue until anything is committed, or any right lapses. */
export class CatalogueMemo<Value> {
  readonly #changes: Changes;
  readonly #recent: Recent<Value>;
  #version = -1;
  #lapse = 0;

  constructor(changes: Changes, most: number) {
    this.#changes = changes;
    this.#recent = new Recent(most);
  }

  obtain({ store, now }: Moment, key: string, make: () => Value): Value {
    if (store.version !== this.#version || now >= this.#lapse) {
      this.#recent.clear();
      this.#version = store.version;
      this.#lapse = this.#changes.nextLapse(now);
    }
    return this.#recent.obtain(key, make);
  }
}
