import { randomUUID } from 'node:crypto';
import type { Moment } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import type { SlotKind } from '#shared/contract/vault.ts';
import { newKey, seal, unseal } from './seal.ts';

export interface VaultKey {
  vaultId: string;
  bytes: Buffer;
}

export interface SlotRow {
  kind: SlotKind;
  wrapped: Buffer;
  setAt: number;
}

export function newVaultKey(): VaultKey {
  return { vaultId: randomUUID(), bytes: newKey() };
}

/** Undefined until the vault has a key. */
export function findVaultId(store: Store): string | undefined {
  return store.column<string>('SELECT id FROM vault')[0];
}

export function insertVault(store: Store, { vaultId, bytes }: VaultKey): void {
  const check = seal(bytes, ['check', vaultId], Buffer.alloc(0));
  store.run('INSERT INTO vault (singleton, id, key_check) VALUES (1, ?, ?)', vaultId, check);
}

/** Not every keychain authenticates what it decrypts, so what a slot yields is checked. */
export function isVaultKey(store: Store, { vaultId, bytes }: VaultKey): boolean {
  const [check] = store.column<Buffer>('SELECT key_check FROM vault');
  return !!check && unseal(bytes, ['check', vaultId], check) !== null;
}

/** Returns how many secrets went with it. */
export function deleteVault(store: Store): number {
  store.run('DELETE FROM vault');
  store.run('DELETE FROM vault_slots');
  return store.run('DELETE FROM secrets');
}

export function listSlots(store: Store): SlotRow[] {
  return store.all<SlotRow>(
    'SELECT kind, wrapped, set_at AS setAt FROM vault_slots WHERE wrapped IS NOT NULL ORDER BY kind',
  );
}

export function findSlot(store: Store, kind: SlotKind): SlotRow | undefined {
  return listSlots(store).find((slot) => slot.kind === kind);
}

export function wasRemoved(store: Store, kind: SlotKind): boolean {
  return (
    store.count('SELECT count(*) FROM vault_slots WHERE kind = ? AND wrapped IS NULL', kind) > 0
  );
}

/** Null records that the owner removed the slot. */
export function saveSlot({ store, now }: Moment, kind: SlotKind, wrapped: Buffer | null): void {
  store.run('DELETE FROM vault_slots WHERE kind = ?', kind);
  store.run('INSERT INTO vault_slots (kind, wrapped, set_at) VALUES (?, ?, ?)', kind, wrapped, now);
}
