import { Checkbox, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { FilterInput } from '#renderer/ui/FilterInput.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { byName } from '#shared/name-order.ts';
import { count } from '#shared/words.ts';
import { ConnectionStatus } from '../../connections/ConnectionStatus.tsx';
import './checklist.css';

/** A list longer than this scrolls, and gets a filter. */
const SHORT_LIST = 6;

/** A connection that was deleted meanwhile has no box left to untick. */
export function stillListed(ids: string[], connections: ConnectionSummary[]): string[] {
  return connections.map(({ id }) => id).filter((id) => ids.includes(id));
}

interface RowProps {
  connection: ConnectionSummary;
  obstacle: string | null;
  isChosen: boolean;
  isFull: boolean;
  onToggle: () => void;
}

function Row({ connection, obstacle, isChosen, isFull, onToggle }: RowProps): ReactNode {
  const { name, personal, environment, toolCount } = connection;
  const scope = personal ? 'Personal: only for you' : environment && `In ${environment.name}`;
  return (
    <Group component="li" gap="xs" align="flex-start" wrap="nowrap">
      <Checkbox
        label={name}
        description={obstacle ?? scope}
        flex={1}
        checked={isChosen}
        disabled={!isChosen && (isFull || obstacle !== null)}
        onChange={onToggle}
      />
      <Group gap="xs" flex="none" h={20}>
        <Text size="xs" c="dimmed">
          {count(toolCount, 'tool')}
        </Text>
        {isChosen && obstacle ? (
          <Status tone="bad">Does not fit</Status>
        ) : (
          <ConnectionStatus connection={connection} isBrief />
        )}
      </Group>
    </Group>
  );
}

interface Props {
  label: string;
  description?: string;
  connections: ConnectionSummary[];
  limit: number;
  /** Says beforehand why the service would refuse a connection. */
  obstacleTo?: (connection: ConnectionSummary) => string | null;
  value: string[];
  onChange: (ids: string[]) => void;
}

/** Chooses the connections of a tool group or an Agent. */
export function ConnectionChecklist(props: Props): ReactNode {
  const { label, description, connections, limit, obstacleTo, value, onChange } = props;
  const [filter, setFilter] = useState('');
  // What is ticked at the start comes first, and stays in its place when it is unticked.
  const [leading] = useState(value);
  const chosen = stillListed(value, connections);
  const isFull = chosen.length >= limit;
  const matching = byName(connections).filter(({ name }) =>
    name.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const shown = [
    ...matching.filter(({ id }) => leading.includes(id)),
    ...matching.filter(({ id }) => !leading.includes(id)),
  ];

  function toggle(id: string): void {
    onChange(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  }

  return (
    <Stack gap={6} role="group" aria-label={label}>
      <div>
        <Group justify="space-between">
          <Text fw={500}>{label}</Text>
          <Text size="xs" c="dimmed" aria-live="polite">
            {chosen.length} of {limit} at most
            {isFull && '. Untick one to add another.'}
          </Text>
        </Group>
        <Text size="xs" c="dimmed">
          {description}
        </Text>
      </div>
      {connections.length > SHORT_LIST && (
        <FilterInput
          size="xs"
          aria-label="Filter connections"
          placeholder="Filter"
          value={filter}
          onChange={setFilter}
        />
      )}
      {shown.length > 0 ? (
        <ul className="rows connection-checklist">
          {shown.map((connection) => (
            <Row
              key={connection.id}
              connection={connection}
              obstacle={obstacleTo?.(connection) ?? null}
              isChosen={chosen.includes(connection.id)}
              isFull={isFull}
              onToggle={() => toggle(connection.id)}
            />
          ))}
        </ul>
      ) : (
        <Text c="dimmed">
          {connections.length > 0
            ? 'Nothing matches the filter.'
            : 'There are none yet. Admins add them under Connections, and you can tick them here later.'}
        </Text>
      )}
    </Stack>
  );
}
