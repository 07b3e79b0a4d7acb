import { Button, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { HostFile } from '#shared/contract/hosts.ts';
import { count } from '#shared/words.ts';

export function BackupNotice({ host: { host, file, backup } }: { host: HostFile }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (!backup) return null;
  const keys = backup.plaintextKeys;
  return (
    <>
      <Notice
        tone={keys > 0 ? 'warning' : 'neutral'}
        title={keys > 0 ? `The backup still holds ${count(keys, 'plaintext key')}` : 'Backed up'}
        action={
          <Button variant="default" flex="none" onClick={() => setAsking(true)}>
            Delete backup
          </Button>
        }
      >
        <Text size="xs" className="wraps-anywhere">
          {backup.file}
        </Text>
      </Notice>
      {isAsking && (
        <ConfirmDialog
          title="Delete the backup?"
          confirmLabel="Delete"
          onConfirm={() => change('host.deleteBackup', { host, file })}
          onClose={() => setAsking(false)}
        >
          Undo will then remove the Brain Catalogue entry, but cannot bring back the entries that it
          replaced. Check first that the tools work in the host.
        </ConfirmDialog>
      )}
    </>
  );
}
