import { Button, FileButton } from '@mantine/core';
import { Download, Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { call, useRead } from '#renderer/app/queries.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import { uploadBackup } from '#shared/backup.ts';
import type { BackupStatus } from '#shared/contract/backup.ts';
import { count } from '#shared/words.ts';
import { BackupPassphraseDialog } from './BackupPassphraseDialog.tsx';
import { RestoreDialog, type Upload as CheckedUpload } from './RestoreDialog.tsx';
import { saveBackup } from './save.ts';

function secretsText({ secrets, needsPassphrase }: BackupStatus): string {
  if (secrets === 0) return 'None are stored yet.';
  const key = needsPassphrase ? 'a passphrase that you choose' : "the vault's passphrase";
  return `${count(secrets, 'secret')}, encrypted under ${key}.`;
}

function BackUp({ status }: { status: BackupStatus }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const saving = useAction(() => saveBackup());
  return (
    <Section
      title="Back up"
      description="One file holds the whole installation. Only its secrets are encrypted, so keep it private."
      actions={
        <Button
          leftSection={<Download size={14} />}
          loading={saving.pending}
          onClick={() => (status.needsPassphrase ? setAsking(true) : void saving.run())}
        >
          Save a backup
        </Button>
      }
    >
      <ErrorNotice error={saving.error} />
      <Properties>
        <Property label="Included">
          Accounts, devices, every Brain, connectors, your own recipes and the audit.
        </Property>
        <Property label="Secrets">{secretsText(status)}</Property>
        <Property label="Left out">The call log, sign-ins, invitations and device tokens.</Property>
      </Properties>
      {isAsking && <BackupPassphraseDialog onClose={() => setAsking(false)} />}
    </Section>
  );
}

function Restore(): ReactNode {
  const [upload, setUpload] = useState<CheckedUpload | null>(null);
  const forgetChoice = useRef<() => void>(null);
  const checking = useAction(async (file: File) => {
    const transfer = await uploadBackup(call, file).finally(() => forgetChoice.current?.());
    setUpload({ name: file.name, transfer, backup: await call('backup.check', { transfer }) });
  });
  return (
    <Section
      title="Restore"
      description="The file is checked, and you see what it holds, before anything changes."
      actions={
        <FileButton resetRef={forgetChoice} onChange={(file) => file && void checking.run(file)}>
          {(props) => (
            <Button
              {...props}
              variant="default"
              leftSection={<Upload size={14} />}
              loading={checking.pending}
            >
              Choose a backup
            </Button>
          )}
        </FileButton>
      }
    >
      <ErrorNotice error={checking.error} />
      {upload && <RestoreDialog upload={upload} onClose={() => setUpload(null)} />}
    </Section>
  );
}

export function BackupPanel(): ReactNode {
  return (
    <Loaded read={useRead('backup.status', {})}>
      {(status) => (
        <>
          <BackUp status={status} />
          <Restore />
        </>
      )}
    </Loaded>
  );
}
