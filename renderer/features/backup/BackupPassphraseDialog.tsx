import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { refresh, useRead } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { useNewSecret } from '#renderer/ui/NewSecret.tsx';
import { VaultLocked } from '../vault/VaultLocked.tsx';
import { saveBackup } from './save.ts';

export function BackupPassphraseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const chosen = useNewSecret({ noun: 'passphrase', label: 'Passphrase', autoFocus: true });
  const isLocked = useRead('vault.status', {}).data?.state === 'locked';

  async function save(): Promise<boolean> {
    const passphrase = chosen.confirm();
    if (!passphrase) return false;
    try {
      await saveBackup(passphrase);
      return true;
    } catch (error) {
      if (!isRefusal(error, 'locked')) throw error;
      // The notice below says so, and goes once the vault is open.
      await refresh();
      return false;
    }
  }

  return (
    <FormDialog
      title="Protect this backup"
      submitLabel="Save backup"
      disabled={isLocked}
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
