import { Refusal } from '#shared/errors.ts';

/** Lets each key hold only so many of something at once, so that nobody can take them all. */
export class Quota {
  readonly #most: number;
  readonly #lifetimeMs: number;
  readonly #message: string;
  /** Oldest first. */
  readonly #held = new Set<{ key: string; expiresAt: number }>();
  readonly #counts = new Map<string, number>();

  constructor(most: number, lifetimeMs: number, what: string) {
    this.#most = most;
    this.#lifetimeMs = lifetimeMs;
    this.#message = `Too many ${what}. Try again in ${lifetimeMs / 60_000} minutes.`;
  }

  /** How many all keys hold together. */
  size(now: number): number {
    this.#expire(now);
    return this.#held.size;
  }

  /** Returns a way to give it back before it expires. */
  take(key: string, now: number): () => void {
    this.#expire(now);
    const count = this.#counts.get(key) ?? 0;
    if (count >= this.#most) throw new Refusal('throttled', this.#message);
    const share = { key, expiresAt: now + this.#lifetimeMs };
    this.#held.add(share);
    this.#counts.set(key, count + 1);
    return () => this.#release(share);
  }

  #release(share: { key: string; expiresAt: number }): void {
    if (!this.#held.delete(share)) return;
    const left = (this.#counts.get(share.key) ?? 0) - 1;
    if (left > 0) this.#counts.set(share.key, left);
    else this.#counts.delete(share.key);
  }

  #expire(now: number): void {
    for (const share of this.#held) {
      if (share.expiresAt > now) return;
      this.#release(share);
    }
  }
}
