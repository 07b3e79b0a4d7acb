import { Refusal } from '#shared/errors.ts';

const FREE_ATTEMPTS = 5;
const FIRST_WAIT_MS = 15_000;
const LONGEST_WAIT_MS = 15 * 60_000;
const FORGET_AFTER_MS = 4 * LONGEST_WAIT_MS;

/** Slows down guessing: after five attempts on a key, each further one doubles the wait. */
export class Throttle {
  /** Oldest first. */
  readonly #attempts = new Map<string, { count: number; lastAt: number }>();

  /** Counts an attempt before its outcome is known, so that a burst of them is counted too. */
  attempt(key: string, now: number): void {
    this.#forgetOld(now);
    const { count, lastAt } = this.#attempts.get(key) ?? { count: 0, lastAt: now };
    if (count >= FREE_ATTEMPTS) {
      const wait = Math.min(FIRST_WAIT_MS * 2 ** (count - FREE_ATTEMPTS), LONGEST_WAIT_MS);
      const seconds = Math.ceil((lastAt + wait - now) / 1000);
      if (seconds > 0) {
        throw new Refusal('throttled', `Too many attempts. Try again in ${seconds} seconds.`);
      }
    }
    this.#attempts.delete(key);
    this.#attempts.set(key, { count: count + 1, lastAt: now });
  }

  succeed(key: string): void {
    this.#attempts.delete(key);
  }

  #forgetOld(now: number): void {
    for (const [key, { lastAt }] of this.#attempts) {
      if (now - lastAt < FORGET_AFTER_MS) return;
      this.#attempts.delete(key);
    }
  }
}
