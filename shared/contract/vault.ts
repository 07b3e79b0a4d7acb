import { z } from 'zod';
import { type Instant, newPassword, nothing, password } from './fields.ts';
import { PEOPLE, read, task } from './method.ts';

export const KEYCHAIN_SLOTS = ['safe_storage', 'keychain'] as const;
export const SLOT_KINDS = [...KEYCHAIN_SLOTS, 'passphrase'] as const;

export type KeychainSlot = (typeof KEYCHAIN_SLOTS)[number];
export type SlotKind = (typeof SLOT_KINDS)[number];

export const SLOT_LABELS: Record<SlotKind, string> = {
  safe_storage: 'Desktop app key',
  keychain: 'OS keychain',
  passphrase: 'Passphrase',
};

export interface VaultStatus {
  /** `idle`: nothing has needed a secret yet, so no slot has been tried. */
  state: 'idle' | 'open' | 'locked';
  /** False until the vault has a key. */
  created: boolean;
  /** The slot that opened it. */
  inUse: SlotKind | null;
  slots: { kind: SlotKind; setAt: Instant }[];
  /** The keychain slots that this process can try. */
  keychains: KeychainSlot[];
  /** Why it is locked, and how to unlock it. */
  remedy: string | null;
  /** How many secrets it holds. Only the installation owner is told. */
  secrets: number | null;
}

export const vaultMethods = {
  /** Asks no keychain, so it never causes a prompt. */
  'vault.status': read(PEOPLE, nothing).returns<VaultStatus>(),
  /** Without a passphrase, tries the other slots again. */
  'vault.unlock': task(
    PEOPLE,
    z.strictObject({ passphrase: password.optional() }),
  ).returns<VaultStatus>(),
  'vault.setPassphrase': task(
    PEOPLE,
    z.strictObject({ passphrase: newPassword }),
  ).returns<VaultStatus>(),
  'vault.addSlot': task(
    PEOPLE,
    z.strictObject({ slot: z.enum(KEYCHAIN_SLOTS) }),
  ).returns<VaultStatus>(),
  'vault.removeSlot': task(
    PEOPLE,
    z.strictObject({ slot: z.enum(SLOT_KINDS) }),
  ).returns<VaultStatus>(),
  /** Drops the key and every secret. Without `confirm`, it only says what would be lost. */
  'vault.reset': task(PEOPLE, z.strictObject({ confirm: z.boolean().default(false) })).returns<{
    dropped: number;
  }>(),
};
