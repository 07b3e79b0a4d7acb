import { PasswordInput, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { toast } from '#renderer/ui/toast.ts';
import { LIMITS } from '#shared/limits.ts';

interface Props {
  title: string;
  onSet?: () => void;
  onClose: () => void;
}

export function PassphraseDialog({ title, onSet, onClose }: Props): ReactNode {
  const [passphrase, setPassphrase] = useState('');
  const [again, setAgain] = useState('');

  async function save(): Promise<void> {
    if (passphrase !== again) throw new Error('The two passphrases differ. Type them again.');
    await change('vault.setPassphrase', { passphrase });
    toast('The passphrase is set.');
    onSet?.();
  }

  return (
    <FormDialog title={title} submitLabel="Save passphrase" onSubmit={save} onClose={onClose}>
      <Text c="dimmed">
        It opens the vault where no keychain does. It cannot be recovered, so keep it in a password
        manager.
      </Text>
      <PasswordInput
        label="New passphrase"
        description={`At least ${LIMITS.passwordMinimum} characters.`}
        autoComplete="new-password"
        data-autofocus
        value={passphrase}
        onChange={(event) => setPassphrase(event.currentTarget.value)}
      />
      <PasswordInput
        label="New passphrase again"
        autoComplete="new-password"
        value={again}
        onChange={(event) => setAgain(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
