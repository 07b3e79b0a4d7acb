import type { VaultKey } from './key-rows.ts';

export interface Unwrapped {
  bytes: Buffer;
  /** The keychain has a newer key of its own, under which the slot should be wrapped again. */
  outdated?: boolean;
}

/** One way to keep the vault key. A call rejects when its keychain is absent or refuses. */
export interface KeyWrapper {
  wrap(key: VaultKey, signal: AbortSignal): Promise<Buffer>;
  /** Null when the keychain answers, but has nothing that opens this slot. */
  unwrap(vaultId: string, wrapped: Buffer, signal: AbortSignal): Promise<Unwrapped | null>;
  /** Deletes what it keeps outside the catalogue. */
  forget?(vaultId: string, signal: AbortSignal): Promise<void>;
}
