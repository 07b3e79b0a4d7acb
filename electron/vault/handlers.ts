import { requireOwner } from '#electron/access/account-rows.ts';
import { Throttle } from '#electron/access/throttle.ts';
import { audit } from '#electron/audit/record.ts';
import { resetHealthOfSecretHolders } from '#electron/catalogue/health-rows.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import {
  type KeychainSlot,
  type SlotKind,
  type vaultMethods,
  type VaultStatus,
} from '#shared/contract/vault.ts';
import { Refusal } from '#shared/errors.ts';
import {
  deleteVault,
  findSlot,
  findVaultId,
  insertVault,
  isVaultKey,
  listSlots,
  newVaultKey,
  saveSlot,
} from './key-rows.ts';
import { UNAVAILABLE } from './keychains.ts';
import { keyFromPassphrase } from './opening.ts';
import { wrapWithPassphrase } from './passphrase.ts';
import { countSecrets } from './secrets.ts';
import type { Vault } from './vault.ts';

const target = 'vault';

function statusOf(vault: Vault, { store, caller }: Context): VaultStatus {
  return { ...vault.status(), secrets: caller.account.isOwner ? countSecrets(store) : null };
}

async function unlock(vault: Vault, context: TaskContext, passphrase: string): Promise<void> {
  if (!findSlot(context.store, 'passphrase')) {
    throw new Refusal(
      'conflict',
      'The vault has no passphrase. The installation owner can set one.',
    );
  }
  const key = await keyFromPassphrase(context.store, passphrase);
  context.commit((fresh) => audit(fresh, key ? 'vault.unlock' : 'vault.unlockRefused', { target }));
  if (!key) throw new Refusal('invalid', 'The passphrase is wrong. Check it and try again.');
  await vault.openWith(key);
}

async function setPassphrase(
  vault: Vault,
  context: TaskContext,
  passphrase: string,
): Promise<void> {
  const isNew = !findVaultId(context.store);
  const key = isNew ? newVaultKey() : await vault.key();
  const wrapped = await wrapWithPassphrase(key, passphrase, vault.parts.settings.scryptCost);
  context.commit((fresh) => {
    if (isNew) insertVault(fresh.store, key);
    saveSlot(fresh, 'passphrase', wrapped);
    audit(fresh, 'vault.setPassphrase', { target });
  });
  await vault.openWith(key);
}

async function addSlot(vault: Vault, context: TaskContext, slot: KeychainSlot): Promise<void> {
  const wrapped = await vault.parts.keychains.wrap(slot, await vault.key({ insist: true }));
  if (wrapped === UNAVAILABLE) {
    const where = slot === 'safe_storage' ? ' in the desktop app' : '';
    throw new Refusal(
      'unreachable',
      `No OS keychain answered. Start or unlock one, check that BRAINCAT_KEYCHAIN is not "off", and try again${where}.`,
    );
  }
  context.commit((fresh) => {
    saveSlot(fresh, slot, wrapped);
    audit(fresh, 'vault.addSlot', { target, detail: { slots: [slot] } });
  });
}

/** A passphrase can always be typed, but a keychain slot may be another machine's. */
async function anotherSlotOpens(
  vault: Vault,
  vaultId: string,
  leaving: SlotKind,
): Promise<boolean> {
  const { store, keychains } = vault.parts;
  const others = listSlots(store).filter(({ kind }) => kind !== leaving);
  if (others.some(({ kind }) => kind === 'passphrase')) return true;
  for (const kind of keychains.kinds) {
    const slot = others.find((other) => other.kind === kind);
    const answer = slot && (await keychains.unwrap(kind, vaultId, slot.wrapped));
    if (!answer || answer === UNAVAILABLE) continue;
    if (isVaultKey(store, { vaultId, bytes: answer.bytes })) return true;
  }
  return false;
}

async function removeSlot(vault: Vault, context: TaskContext, slot: SlotKind): Promise<void> {
  if (!findSlot(context.store, slot)) throw new Refusal('not_found', 'The vault has no such slot.');
  const { vaultId } = await vault.key();
  if (!(await anotherSlotOpens(vault, vaultId, slot))) {
    const remedy = slot === 'passphrase' ? 'Add a keychain slot' : 'Set a passphrase';
    throw new Refusal('conflict', `No other slot opens the vault here. ${remedy} first.`);
  }
  context.commit((fresh) => {
    saveSlot(fresh, slot, null);
    audit(fresh, 'vault.removeSlot', { target, detail: { slots: [slot] } });
  });
  if (slot !== 'passphrase') await vault.parts.keychains.forget(slot, vaultId);
}

async function reset(vault: Vault, context: TaskContext): Promise<{ dropped: number }> {
  const vaultId = findSlot(context.store, 'keychain') && findVaultId(context.store);
  const dropped = context.commit((fresh) => {
    resetHealthOfSecretHolders(fresh.store);
    const secrets = deleteVault(fresh.store);
    audit(fresh, 'vault.reset', { target, detail: { secrets } });
    return secrets;
  });
  vault.discardKey();
  if (vaultId) await vault.parts.keychains.forget('keychain', vaultId);
  return { dropped };
}

export function vaultHandlers(vault: Vault): Handlers<keyof typeof vaultMethods> {
  const throttle = new Throttle();

  async function inTurn(context: TaskContext, work: () => Promise<unknown>): Promise<VaultStatus> {
    await vault.exclusively(work);
    return statusOf(vault, context);
  }

  return {
    'vault.status': (context) => statusOf(vault, context),
    'vault.unlock': async (context, { passphrase }) => {
      // Counted apart, so that a keychain that answers does not forgive wrong guesses.
      const attempts = `${context.caller.account.id}:${passphrase === undefined ? 'keychain' : 'typed'}`;
      throttle.attempt(attempts, context.now);
      const status = await inTurn(context, () =>
        passphrase === undefined ? vault.key({ insist: true }) : unlock(vault, context, passphrase),
      );
      throttle.succeed(attempts);
      return status;
    },
    'vault.setPassphrase': (context, { passphrase }) => {
      requireOwner(context, "set the vault's passphrase");
      return inTurn(context, () => setPassphrase(vault, context, passphrase));
    },
    'vault.addSlot': (context, { slot }) => {
      requireOwner(context, "change the vault's slots");
      return inTurn(context, () => addSlot(vault, context, slot));
    },
    'vault.removeSlot': (context, { slot }) => {
      requireOwner(context, "change the vault's slots");
      return inTurn(context, () => removeSlot(vault, context, slot));
    },
    'vault.reset': (context, { confirm }) => {
      requireOwner(context, 'reset the vault');
      if (confirm) return vault.exclusively(() => reset(vault, context));
      const count = countSecrets(context.store);
      throw new Refusal(
        'conflict',
        `A reset drops the vault's key and every stored secret (${count}) for good. Confirm to go on.`,
      );
    },
  };
}
