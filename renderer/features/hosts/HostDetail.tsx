import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { DetailHeader, Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { HostFile, HostLink } from '#shared/contract/hosts.ts';
import { BackupNotice } from './BackupNotice.tsx';
import { ConnectDialog } from './ConnectDialog.tsx';
import { HostEntries } from './HostEntries.tsx';

export function HostStatus({ host }: { host: HostFile }): ReactNode {
  if (host.problem) return <Status tone="bad">Unreadable</Status>;
  if (host.link?.state === 'connected') return <Status tone="good">Connected</Status>;
  if (host.link) return <Status tone="warning">Connect again</Status>;
  return <Status tone="neutral">{host.hasOwnEntry ? 'Set up by hand' : 'Not connected'}</Status>;
}

function LinkFacts({ link }: { link: HostLink }): ReactNode {
  return (
    <Properties>
      <Property label={link.offers.kind === 'agent' ? 'Agent' : 'Tool group'}>
        {link.offers.name}
      </Property>
      <Property label="Device">{link.device}</Property>
      <Property label="Connected">
        <RelativeTime at={link.connectedAt} />
      </Property>
      {link.replaced.length > 0 && (
        <Property label="Replaced">
          <ServerText>{link.replaced.join(', ')}</ServerText>
        </Property>
      )}
    </Properties>
  );
}

export function HostDetail({ host }: { host: HostFile }): ReactNode {
  const [dialog, setDialog] = useState<'connect' | 'undo' | null>(null);
  const [undone, setUndone] = useState<string | null>(null);
  const close = (): void => setDialog(null);
  const { link, problem } = host;
  const canConnect = !useBrain().archived && problem === null;

  async function undo(): Promise<void> {
    setUndone((await change('host.disconnect', { host: host.host, file: host.file })).message);
  }

  const actions = (
    <>
      {link && (
        <Button variant="default" onClick={() => setDialog('undo')}>
          Undo
        </Button>
      )}
      <Button variant="default" disabled={!canConnect} onClick={() => setDialog('connect')}>
        {link?.state === 'connected' ? 'Change' : 'Connect'}
      </Button>
    </>
  );

  return (
    <>
      <DetailHeader
        title={host.title}
        subtitle={host.exists ? host.file : `${host.file} (not created yet)`}
        status={<HostStatus host={host} />}
        actions={actions}
      />
      {problem && (
        <Notice tone="bad">
          <ServerText>{problem}</ServerText> Fix the file, then choose “Look again”.
        </Notice>
      )}
      {link?.fault && !problem && (
        <Notice tone="warning">{link.fault} Connect again, or undo.</Notice>
      )}
      {undone && !link && <Notice title="Disconnected">{undone}</Notice>}
      {link && <LinkFacts link={link} />}
      <BackupNotice host={host} />
      {!problem && (
        <Section
          title="Its own servers"
          description="The host reaches these directly, with no grants or call log."
        >
          <HostEntries host={host} />
        </Section>
      )}
      {dialog === 'connect' && <ConnectDialog host={host} onClose={close} />}
      {dialog === 'undo' && (
        <ConfirmDialog
          title={`Disconnect ${host.title}?`}
          confirmLabel="Disconnect"
          onConfirm={undo}
          onClose={close}
        >
          Its device is revoked, and the file goes back to what it was, with any keys that it held.
          Changes made to it since are kept. If its backup is gone, only the Brain Catalogue entry
          is removed.
        </ConfirmDialog>
      )}
    </>
  );
}
