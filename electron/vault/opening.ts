import { asService, audit } from '#electron/audit/record.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import { isReadOnly } from '#electron/store/read-only.ts';
import type { Store } from '#electron/store/store.ts';
import type { KeychainSlot, SlotKind } from '#shared/contract/vault.ts';
import { type Keychains, UNAVAILABLE } from './keychains.ts';
import {
  findSlot,
  findVaultId,
  insertVault,
  isVaultKey,
  newVaultKey,
  saveSlot,
  type VaultKey,
  wasRemoved,
} from './key-rows.ts';
import { unwrapWithPassphrase, wrapWithPassphrase } from './passphrase.ts';
import type { VaultSettings } from './settings.ts';

export interface VaultParts {
  store: Store;
  clock: () => number;
  settings: VaultSettings;
  keychains: Keychains;
}

export interface Opened {
  key: VaultKey;
  slot: SlotKind;
}

/** Changes that the service makes by itself, with their audit entry. */
function record(
  parts: VaultParts,
  action: string,
  slots: SlotKind[],
  change: (moment: Moment) => void,
): void {
  parts.store.transaction(() => {
    const acting = asService(parts);
    change(acting);
    audit(acting, action, { target: 'vault', detail: { slots } });
  });
}

async function fillSlot(parts: VaultParts, kind: KeychainSlot, key: VaultKey): Promise<void> {
  if (isReadOnly(parts.store)) return;
  const wrapped = await parts.keychains.wrap(kind, key);
  if (wrapped === UNAVAILABLE) return;
  record(parts, 'vault.addSlot', [kind], (moment) => saveSlot(moment, kind, wrapped));
}

/** Gives an open vault each keychain slot that it lacks, or that is among `unfit`. */
export async function fillSlots(
  parts: VaultParts,
  key: VaultKey,
  unfit: KeychainSlot[] = [],
): Promise<void> {
  const { store, keychains } = parts;
  const wanted = keychains.kinds.filter(
    (kind) => unfit.includes(kind) || !(findSlot(store, kind) || wasRemoved(store, kind)),
  );
  await Promise.all(wanted.map((kind) => fillSlot(parts, kind, key)));
}

/** Makes a key, and keeps it only if some slot can hold it. */
async function create(parts: VaultParts): Promise<Opened | null> {
  const { store, keychains, settings } = parts;
  if (isReadOnly(store)) return null;
  const key = newVaultKey();
  const slots = new Map<SlotKind, Buffer>();
  if (settings.passphrase) {
    slots.set(
      'passphrase',
      await wrapWithPassphrase(key, settings.passphrase, settings.scryptCost),
    );
  }
  for (const kind of keychains.kinds) {
    const wrapped = await keychains.wrap(kind, key);
    if (wrapped !== UNAVAILABLE) slots.set(kind, wrapped);
  }

  const [slot] = slots.keys();
  if (!slot) return null;
  record(parts, 'vault.create', [...slots.keys()], (moment) => {
    insertVault(store, key);
    for (const [kind, wrapped] of slots) saveSlot(moment, kind, wrapped);
  });
  return { key, slot };
}

export async function keyFromPassphrase(
  store: Store,
  passphrase: string,
): Promise<VaultKey | null> {
  const vaultId = findVaultId(store);
  const slot = findSlot(store, 'passphrase');
  if (!vaultId || !slot) return null;
  const bytes = await unwrapWithPassphrase(vaultId, slot.wrapped, passphrase);
  return bytes && isVaultKey(store, { vaultId, bytes }) ? { vaultId, bytes } : null;
}

/** Opens the vault with what needs no typing. Null leaves it locked, and changes nothing. */
export async function openUnattended(
  parts: VaultParts,
  unfit: Set<KeychainSlot>,
): Promise<Opened | null> {
  const { store, keychains, settings } = parts;
  const vaultId = findVaultId(store);
  if (!vaultId) return create(parts);

  async function opened(key: VaultKey, slot: SlotKind): Promise<Opened> {
    await fillSlots(parts, key, [...unfit]);
    return { key, slot };
  }

  // The passphrase goes first, because it causes no prompt.
  const given = settings.passphrase && (await keyFromPassphrase(store, settings.passphrase));
  if (given) return opened(given, 'passphrase');

  for (const kind of keychains.kinds) {
    const slot = findSlot(store, kind);
    const answer = slot ? await keychains.unwrap(kind, vaultId, slot.wrapped) : UNAVAILABLE;
    if (answer === UNAVAILABLE) continue;
    const key = answer && { vaultId, bytes: answer.bytes };
    const fits = key && isVaultKey(store, key);
    if (!fits || answer.outdated) unfit.add(kind);
    if (fits) return opened(key, kind);
  }
  return null;
}
