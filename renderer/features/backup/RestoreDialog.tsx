import { Checkbox, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { desktop } from '#renderer/app/client.ts';
import { call, change } from '#renderer/app/queries.ts';
import { Properties, Property } from '#renderer/ui/Detail.tsx';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { toast } from '#renderer/ui/toast.ts';
import { discardTransfer } from '#shared/backup.ts';
import type { CheckedBackup } from '#shared/contract/backup.ts';
import { count } from '#shared/words.ts';

export interface Upload {
  name: string;
  transfer: string;
  backup: CheckedBackup;
}

interface Props {
  upload: Upload;
  onClose: () => void;
}

export function RestoreDialog({ upload: { name, transfer, backup }, onClose }: Props): ReactNode {
  const [acceptBrokenAudit, setAccepted] = useState(false);

  async function restore(): Promise<false> {
    await change('backup.restore', { transfer, confirm: true, acceptBrokenAudit });
    toast('The backup is restored. Sign in again.');
    // The sign-in form takes this page's place.
    return false;
  }

  function cancel(): void {
    void discardTransfer(call, transfer);
    onClose();
  }

  return (
    <FormDialog
      danger
      size="lg"
      title="Restore this backup?"
      submitLabel="Replace this installation"
      disabled={backup.auditFault !== null && !acceptBrokenAudit}
      onSubmit={restore}
      onClose={cancel}
    >
      <Properties>
        <Property label="File">{name}</Property>
        <Property label="Last change">
          <RelativeTime at={backup.asOf} />
        </Property>
        <Property label="Owner">{backup.owner}</Property>
        <Property label="Holds">
          {count(backup.accounts, 'account')}, {count(backup.brains, 'Brain')},{' '}
          {count(backup.connections, 'connection')}, {count(backup.secrets, 'secret')}
        </Property>
      </Properties>
      <Notice tone="warning" title="Everyone will be signed out">
        Passwords, devices and grants become what they were then, even those revoked since.
      </Notice>
      {backup.auditFault && (
        <>
          <Notice tone="bad" title="Its audit is broken">
            {backup.auditFault}
          </Notice>
          <Checkbox
            label="Restore it all the same"
            description="The audit stays broken. An earlier backup may have it intact."
            checked={acceptBrokenAudit}
            onChange={(event) => setAccepted(event.currentTarget.checked)}
          />
        </>
      )}
      <Text c="dimmed">
        What it replaces is kept in the data folder, under backups.
        {!desktop &&
          ' Connected hosts keep working, but lose their Undo, which "braincat restore" would keep.'}
      </Text>
    </FormDialog>
  );
}
