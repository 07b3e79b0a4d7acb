import { PasswordInput, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { LIMITS } from '#shared/limits.ts';
import { saveBackup } from './save.ts';

export function BackupPassphraseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [passphrase, setPassphrase] = useState('');
  const [again, setAgain] = useState('');

  async function save(): Promise<void> {
    if (passphrase !== again) throw new Error('The two passphrases differ. Type them again.');
    await saveBackup(passphrase);
  }

  return (
    <FormDialog
      title="Protect this backup"
      submitLabel="Save backup"
      onSubmit={save}
      onClose={onClose}
    >
      <Text c="dimmed">
        On another machine, only this passphrase opens the secrets in the backup. It cannot be
        recovered, so keep it in a password manager.
      </Text>
      <PasswordInput
        label="Passphrase"
        description={`At least ${LIMITS.passwordMinimum} characters.`}
        autoComplete="new-password"
        data-autofocus
        value={passphrase}
        onChange={(event) => setPassphrase(event.currentTarget.value)}
      />
      <PasswordInput
        label="Passphrase again"
        autoComplete="new-password"
        value={again}
        onChange={(event) => setAgain(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
