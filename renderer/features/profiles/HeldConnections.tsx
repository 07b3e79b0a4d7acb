import { Anchor, Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { inNameOrder } from '#shared/name-order.ts';

interface Props {
  connections: ConnectionSummary[];
  empty: string;
}

export function HeldConnections({ connections, empty }: Props): ReactNode {
  if (connections.length === 0) return <Text c="dimmed">{empty}</Text>;
  return (
    <ul className="rows">
      {inNameOrder(connections, ({ name }) => name).map(
        ({ id, name, personal, environment, restricted, unavailable, toolCount }) => (
          <Group component="li" key={id} gap="xs" wrap="nowrap" px="sm" py={8}>
            <Monogram name={name} size={24} />
            <Anchor
              href={link('connections', id, personal ? { scope: 'personal' } : {})}
              c="inherit"
              fw={500}
              truncate
            >
              {name}
            </Anchor>
            {environment && <Badge>{environment.name}</Badge>}
            {restricted && <Badge>Restricted</Badge>}
            <Text component="div" c="dimmed" ml="auto" flex="none">
              {unavailable ? <Status tone="warning">Left out</Status> : count(toolCount, 'tool')}
            </Text>
          </Group>
        ),
      )}
    </ul>
  );
}
