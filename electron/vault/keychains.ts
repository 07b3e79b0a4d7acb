import { once } from 'node:events';
import { KEYCHAIN_SLOTS, type KeychainSlot } from '#shared/contract/vault.ts';
import type { VaultKey } from './key-rows.ts';
import type { VaultSettings } from './settings.ts';
import type { KeyWrapper, Unwrapped } from './wrapper.ts';

/** Long enough for a person to answer the keychain's own prompt. */
const PATIENCE_MS = 20_000;

/** Absent, refusing or too slow. */
export const UNAVAILABLE = 'unavailable';
type Answer<Value> = Promise<Value | typeof UNAVAILABLE>;

/** The keychains of this process. No call rejects, and none waits for ever. */
export class Keychains {
  readonly kinds: KeychainSlot[];
  readonly #wrappers: Record<KeychainSlot, KeyWrapper | undefined>;
  readonly #patienceMs: number;
  readonly #closing = new AbortController();

  constructor({ safeStorage, keychain, patienceMs = PATIENCE_MS }: VaultSettings) {
    this.#wrappers = { safe_storage: safeStorage, keychain };
    this.#patienceMs = patienceMs;
    this.kinds = KEYCHAIN_SLOTS.filter((kind) => this.#wrappers[kind]);
  }

  wrap(kind: KeychainSlot, key: VaultKey): Answer<Buffer> {
    return this.#ask(kind, (wrapper, signal) => wrapper.wrap(key, signal));
  }

  unwrap(kind: KeychainSlot, vaultId: string, wrapped: Buffer): Answer<Unwrapped | null> {
    return this.#ask(kind, (wrapper, signal) => wrapper.unwrap(vaultId, wrapped, signal));
  }

  async forget(kind: KeychainSlot, vaultId: string): Promise<void> {
    await this.#ask(kind, async (wrapper, signal) => wrapper.forget?.(vaultId, signal));
  }

  close(): void {
    this.#closing.abort();
  }

  async #ask<Value>(
    kind: KeychainSlot,
    question: (wrapper: KeyWrapper, signal: AbortSignal) => Promise<Value>,
  ): Answer<Value> {
    const wrapper = this.#wrappers[kind];
    if (!wrapper || this.#closing.signal.aborted) return UNAVAILABLE;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), this.#patienceMs);
    const signal = AbortSignal.any([deadline.signal, this.#closing.signal]);
    const givenUp = once(signal, 'abort').then((): typeof UNAVAILABLE => UNAVAILABLE);
    try {
      return await Promise.race([question(wrapper, signal), givenUp]);
    } catch {
      return UNAVAILABLE;
    } finally {
      clearTimeout(timer);
      deadline.abort();
    }
  }
}
