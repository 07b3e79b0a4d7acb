import { Button, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { DetailHeader, Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { HostFile, HostLink } from '#shared/contract/hosts.ts';
import { BackupNotice } from './BackupNotice.tsx';
import { ConnectDialog } from './ConnectDialog.tsx';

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

function EntryRow(props: { name: string; detail: string; status: ReactNode }): ReactNode {
  return (
    <li className="host-entry">
      <Stack gap={0} flex={1} miw={0}>
        <Text fw={500}>
          <ServerText>{props.name}</ServerText>
        </Text>
        <Text size="xs" c="dimmed">
          <ServerText>{props.detail}</ServerText>
        </Text>
      </Stack>
      {props.status}
    </li>
  );
}

function Entries({ host: { servers, skipped } }: { host: HostFile }): ReactNode {
  if (servers.length + skipped.length === 0) return <Text c="dimmed">None.</Text>;
  return (
    <ul className="rows">
      {servers.map(({ id, enabled, url, command, args, secrets }) => {
        const keys = secrets.filter(({ kind }) => kind === 'literal').length;
        return (
          <EntryRow
            key={id}
            name={enabled ? id : `${id} (switched off)`}
            detail={url ?? [command, ...args].join(' ')}
            status={keys > 0 && <Status tone="warning">{count(keys, 'plaintext key')}</Status>}
          />
        );
      })}
      {skipped.map(({ name, reason }, index) => (
        <EntryRow
          key={index}
          name={name}
          detail={reason}
          status={<Status tone="neutral">Skipped</Status>}
        />
      ))}
    </ul>
  );
}

export function HostDetail({ host }: { host: HostFile }): ReactNode {
  const [dialog, setDialog] = useState<'connect' | 'undo' | null>(null);
  const [undone, setUndone] = useState<string | null>(null);
  const close = (): void => setDialog(null);
  const { link, problem } = host;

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
      <Button variant="default" disabled={problem !== null} onClick={() => setDialog('connect')}>
        {link?.state === 'connected' ? 'Change' : 'Connect'}
      </Button>
    </>
  );

  return (
    <>
      <DetailHeader
        title={host.name}
        subtitle={host.exists ? host.file : `${host.file} (not created yet)`}
        status={<HostStatus host={host} />}
        actions={actions}
      />
      {problem && <Notice tone="bad">{problem}</Notice>}
      {link?.state === 'broken' && !problem && (
        <Notice tone="warning">
          {host.hasOwnEntry ? 'Its device was revoked.' : 'The entry is no longer in the file.'}{' '}
          Connect again, or undo.
        </Notice>
      )}
      {undone && !link && <Notice title="Disconnected">{undone}</Notice>}
      {link && <LinkFacts link={link} />}
      <BackupNotice host={host} />
      {!problem && (
        <Section
          title="Its own servers"
          description="The host reaches these directly, with no grants or call log."
        >
          <Entries host={host} />
        </Section>
      )}
      {dialog === 'connect' && <ConnectDialog host={host} onClose={close} />}
      {dialog === 'undo' && (
        <ConfirmDialog
          title={`Disconnect ${host.name}?`}
          confirmLabel="Disconnect"
          onConfirm={undo}
          onClose={close}
        >
          Its device is revoked, and the file goes back to what it was, with any keys that it held.
          Changes made to it since are kept. If its backup is gone, only our entry is removed.
        </ConfirmDialog>
      )}
    </>
  );
}
