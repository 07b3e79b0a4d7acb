import { randomBytes } from 'node:crypto';
import { type ScryptCost, stretch } from '#electron/access/passwords.ts';
import type { VaultKey } from './key-rows.ts';
import { seal, unseal } from './seal.ts';

/** Dearer than a password's hash: whoever steals the file can guess at leisure. */
const PASSPHRASE_COST: ScryptCost = { N: 2 ** 17, r: 8, p: 1 };

/** It names its cost, so that a later, higher one leaves it usable. */
interface PassphraseSlot {
  cost: ScryptCost;
  salt: string;
  sealed: string;
}

export async function wrapWithPassphrase(
  { vaultId, bytes }: VaultKey,
  passphrase: string,
  cost: ScryptCost = PASSPHRASE_COST,
): Promise<Buffer> {
  const salt = randomBytes(16);
  const sealed = seal(await stretch(passphrase, salt, cost), ['passphrase', vaultId], bytes);
  const slot: PassphraseSlot = {
    cost,
    salt: salt.toString('base64'),
    sealed: sealed.toString('base64'),
  };
  return Buffer.from(JSON.stringify(slot));
}

/** Null when the passphrase is wrong or the slot is damaged. */
export async function unwrapWithPassphrase(
  vaultId: string,
  wrapped: Buffer,
  passphrase: string,
): Promise<Buffer | null> {
  try {
    const { cost, salt, sealed } = JSON.parse(wrapped.toString()) as PassphraseSlot;
    const key = await stretch(passphrase, Buffer.from(salt, 'base64'), cost);
    return unseal(key, ['passphrase', vaultId], Buffer.from(sealed, 'base64'));
  } catch {
    return null;
  }
}
