import { Button, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { call, readOf, useChange, useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { HostFile } from '#shared/contract/hosts.ts';
import { BackupNotice } from './BackupNotice.tsx';
import { ConnectPreviewCard } from './ConnectPreviewCard.tsx';
import type { Offer } from './offers.ts';
import { TeamHostSteps } from './TeamHostSteps.tsx';

interface Wish {
  file: string;
  replace?: string[];
}

interface Props {
  offer: Offer;
  /** The files to offer, each with the ids of entries to remove. Left out, every host's. */
  hosts?: Wish[];
  onConnected?: () => void;
}

interface RowProps extends Omit<Props, 'hosts'> {
  host: HostFile;
  replace: string[];
  isAlone: boolean;
}

function HostRow({ host, offer, replace, isAlone, onConnected }: RowProps): ReactNode {
  const plan = { brain: useBrain().id, host: host.host, file: host.file, [offer.kind]: offer.id };
  const connect = useChange('host.connect');
  const [isConnected, setConnected] = useState(false);
  const [kept, setKept] = useState<string[]>([]);
  const present = replace.filter((id) => host.servers.some((server) => server.id === id));
  const asked = { ...plan, replace: present };
  const read = readOf(
    useQuery({
      queryKey: ['host.preview', asked],
      queryFn: () => call('host.preview', asked),
      enabled: !isConnected,
    }),
  );
  const preview = isConnected ? undefined : read.data;
  const removed = (preview?.replaceable ?? [])
    .filter(({ id, keep }) => !keep && !kept.includes(id))
    .map(({ id }) => id);

  function toggle(id: string): void {
    setKept(kept.includes(id) ? kept.filter((other) => other !== id) : [...kept, id]);
  }

  async function submit(): Promise<void> {
    if (!(await connect.run({ ...plan, replace: removed, stamp: preview?.stamp }))) return;
    setConnected(true);
    onConnected?.();
  }

  return (
    <Stack component="li" gap="xs" align="stretch" aria-label={host.title}>
      <Group wrap="nowrap" gap="sm">
        <Monogram name={host.name} />
        <Stack gap={0} flex={1} miw={0}>
          <Text fw={500}>{host.title}</Text>
          <Text size="xs" c="dimmed" truncate title={host.file}>
            {host.file}
          </Text>
        </Stack>
        {isConnected ? (
          <Status tone="good">Connected</Status>
        ) : (
          <Button
            variant={isAlone ? 'filled' : 'default'}
            aria-label={`Connect ${host.title}`}
            disabled={!preview}
            loading={connect.pending}
            onClick={() => void submit()}
          >
            Connect
          </Button>
        )}
      </Group>
      <ErrorNotice error={connect.error ?? read.error} />
      {preview && <ConnectPreviewCard preview={preview} removed={removed} onToggle={toggle} />}
      {isConnected && (
        <Text>Restart {host.name} to see the tools. The Hosts page can undo this.</Text>
      )}
      {isConnected && <BackupNotice host={host} />}
    </Stack>
  );
}

/** Previews and connects hosts, each with its own button. It goes in a dialog or a wizard's step. */
export function ConnectHost({ hosts: wanted, ...props }: Props): ReactNode {
  const list = useRead('host.list', teamUrl ? null : {});
  const wishFor = ({ file }: HostFile): Wish | undefined =>
    wanted?.find((wish) => wish.file === file);
  if (teamUrl) return <TeamHostSteps offer={props.offer} />;
  return (
    <Loaded read={list}>
      {({ hosts }) => {
        // A paste or a chosen file is no host's, and any host may then be connected.
        const shown = hosts.some(wishFor) ? hosts.filter(wishFor) : hosts;
        if (shown.length === 0) {
          return (
            <Notice title="No hosts were found on this machine">
              “Another host” on the Hosts page has an entry to paste into any host.
            </Notice>
          );
        }
        return (
          <ul className="rows" aria-label="Hosts to connect">
            {shown.map((host) => (
              <HostRow
                key={`${host.file} ${props.offer.id}`}
                {...props}
                host={host}
                replace={wishFor(host)?.replace ?? []}
                isAlone={shown.length === 1}
              />
            ))}
          </ul>
        );
      }}
    </Loaded>
  );
}
