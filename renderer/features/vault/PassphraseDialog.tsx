import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { change } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { useNewSecret } from '#renderer/ui/NewSecret.tsx';
import { toast } from '#renderer/ui/toast.ts';

interface Props {
  title: string;
  onSet?: () => void;
  onClose: () => void;
}

export function PassphraseDialog({ title, onSet, onClose }: Props): ReactNode {
  const chosen = useNewSecret({ noun: 'passphrase', label: 'New passphrase', autoFocus: true });

  async function save(): Promise<boolean> {
    const passphrase = chosen.confirm();
    if (!passphrase) return false;
    await change('vault.setPassphrase', { passphrase });
    toast('The passphrase is set.');
    onSet?.();
    return true;
  }

  return (
    <FormDialog title={title} submitLabel="Save passphrase" onSubmit={save} onClose={onClose}>
      <Text c="dimmed">
        It opens the vault where no keychain does. It cannot be recovered, so keep it in a password
        manager.
      </Text>
      {chosen.fields}
    </FormDialog>
  );
}
