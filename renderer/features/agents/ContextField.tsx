import { Badge, Checkbox, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { count } from '#renderer/ui/words.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { LIMITS } from '#shared/limits.ts';
import { ConnectionStatus } from '../connections/ConnectionStatus.tsx';
import { stillListed } from '../profiles/editor/ConnectionPicker.tsx';

/** The Brain's connections, then the viewer's own. Undefined until both are read. */
export function useAttachable(): ConnectionSummary[] | undefined {
  const shared = useRead('connection.list', { brain: useBrain().id }).lastData;
  const own = useRead('connection.list', { personal: true }).lastData;
  return shared && own && [...shared.connections, ...own.connections];
}

interface Props {
  connections: ConnectionSummary[];
  value: string[];
  onChange: (ids: string[]) => void;
}

export function ContextField({ connections, value, onChange }: Props): ReactNode {
  const chosen = stillListed(value, connections);
  const isFull = chosen.length >= LIMITS.connectionsPerAgent;

  function row(connection: ConnectionSummary): ReactNode {
    const { id, name, personal, environment, toolCount } = connection;
    const isChosen = chosen.includes(id);
    return (
      <Group component="li" key={id} gap="xs" wrap="nowrap" px="sm" py={8}>
        <Checkbox
          label={name}
          checked={isChosen}
          disabled={isFull && !isChosen}
          onChange={() =>
            onChange(isChosen ? chosen.filter((other) => other !== id) : [...chosen, id])
          }
        />
        {personal && <Badge>Personal: only for you</Badge>}
        {environment && <Badge>{environment.name}</Badge>}
        <Text size="xs" c="dimmed" ml="auto" flex="none">
          {count(toolCount, 'tool')}
        </Text>
        <ConnectionStatus connection={connection} isBrief />
      </Group>
    );
  }

  return (
    <Stack gap={6} role="group" aria-label="Context">
      <div>
        <Text fw={500}>Context</Text>
        <Text size="xs" c="dimmed">
          Attach up to {LIMITS.connectionsPerAgent} connections. Each person gets only those that
          they may already use.
        </Text>
      </div>
      {connections.length > 0 ? (
        <ul className="rows" style={{ maxHeight: '15rem', overflowY: 'auto' }}>
          {connections.map(row)}
        </ul>
      ) : (
        <Text c="dimmed">
          There are none yet. Add them under Connections, and attach them later.
        </Text>
      )}
    </Stack>
  );
}
