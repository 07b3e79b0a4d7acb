import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { HostFile } from '#shared/contract/hosts.ts';
import { count } from '#shared/words.ts';

function EntryRow(props: { name: string; detail: string; status: ReactNode }): ReactNode {
  return (
    <Group component="li" gap="sm" wrap="nowrap" className="wraps-anywhere">
      <Stack gap={0} flex={1} miw={0}>
        <Text fw={500}>
          <ServerText>{props.name}</ServerText>
        </Text>
        <Text size="xs" c="dimmed">
          <ServerText>{props.detail}</ServerText>
        </Text>
      </Stack>
      {props.status}
    </Group>
  );
}

/** The entries of a host's file that do not go through the gateway. */
export function HostEntries({ host: { servers, skipped } }: { host: HostFile }): ReactNode {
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
