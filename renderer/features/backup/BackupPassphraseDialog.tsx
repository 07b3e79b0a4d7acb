import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { useNewSecret } from '#renderer/ui/NewSecret.tsx';
import { VaultLocked } from '../vault/VaultLocked.tsx';
import { saveBackup } from './save.ts';

export function BackupPassphraseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const chosen = useNewSecret({ noun: 'passphrase', label: 'Passphrase', autoFocus: true });

  async function save(): Promise<boolean> {
    const passphrase = chosen.confirm();
    if (!passphrase) return false;
    await saveBackup(passphrase);
    return true;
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
      {chosen.fields}
      <VaultLocked />
    </FormDialog>
  );
}
