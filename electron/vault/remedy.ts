import type { SlotKind } from '#shared/contract/vault.ts';

const WHERE = 'under Settings, Vault';

/** Why the vault is locked and how to unlock it, given the slots that it has. */
export function remedyFor(slots: SlotKind[], created: boolean, triedPassphrase: boolean): string {
  if (!created) {
    return (
      'The vault is locked: there is no OS keychain to hold its key. The installation owner can ' +
      `set a passphrase ${WHERE} or with "braincat vault passphrase", or start the app with ` +
      'BRAINCAT_PASSPHRASE.'
    );
  }
  if (slots.includes('passphrase')) {
    const cause = triedPassphrase ? ': BRAINCAT_PASSPHRASE is not its passphrase' : '';
    return (
      `The vault is locked${cause}. Enter the passphrase ${WHERE} or with ` +
      '"braincat vault unlock", or start the app with it in BRAINCAT_PASSPHRASE.'
    );
  }
  const remedy = slots.includes('keychain')
    ? 'Unlock the keychain, check that BRAINCAT_KEYCHAIN is not "off", and try again'
    : 'Open the desktop app, with the keychain unlocked, and try again there';
  return (
    `The vault is locked: the OS keychain did not give its key. ${remedy} ${WHERE}. ` +
    'If the key is lost, the installation owner can reset the vault, which drops every secret.'
  );
}
