import type { ScryptCost } from '#electron/access/passwords.ts';
import { keytarWrapper } from './keytar.ts';
import type { KeyWrapper } from './wrapper.ts';

export interface VaultSettings {
  /** Opens the passphrase slot, and makes one if the vault is new. */
  passphrase?: string;
  safeStorage?: KeyWrapper;
  keychain?: KeyWrapper;
  /** How long a keychain may take to answer. */
  patienceMs?: number;
  scryptCost?: ScryptCost;
}

let givenPassphrase: string | undefined;

/** Moves `BRAINCAT_PASSPHRASE` out of the environment, so that no child process inherits it. */
function takePassphrase(): string | undefined {
  givenPassphrase = process.env.BRAINCAT_PASSPHRASE || givenPassphrase;
  delete process.env.BRAINCAT_PASSPHRASE;
  return givenPassphrase;
}

export function settingsFromEnvironment(safeStorage?: KeyWrapper): VaultSettings {
  const passphrase = takePassphrase();
  if (process.env.BRAINCAT_KEYCHAIN?.trim().toLowerCase() === 'off') return { passphrase };
  return { passphrase, safeStorage, keychain: keytarWrapper() };
}
