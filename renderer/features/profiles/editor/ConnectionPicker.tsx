import { Anchor, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { link } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { LIMITS } from '#shared/limits.ts';
import { inNameOrder } from '#shared/name-order.ts';

/** A list longer than this scrolls, and gets a filter. */
const SHORT_LIST = 6;

interface Props {
  connections: ConnectionSummary[];
  held: string[];
  environment: string | null;
  value: string[];
  onChange: (ids: string[]) => void;
}

/** Says beforehand what the service would refuse. */
export function ConnectionPicker({
  connections,
  held,
  environment,
  value,
  onChange,
}: Props): ReactNode {
  const { isAdmin } = useViewer();
  const [filter, setFilter] = useState('');
  const chosen = stillListed(value, connections);
  const isFull = chosen.length >= LIMITS.connectionsPerProfile;
  const matching = inNameOrder(connections, ({ name }) => name).filter(({ name }) =>
    name.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  // What is held already comes first, and stays in its place when it is unticked.
  const shown = [
    ...matching.filter(({ id }) => held.includes(id)),
    ...matching.filter(({ id }) => !held.includes(id)),
  ];

  function obstacleTo(connection: ConnectionSummary): string | null {
    if (connection.environment && connection.environment.id !== environment)
      return `Only in ${connection.environment.name}`;
    if (connection.restricted && !isAdmin && !held.includes(connection.id))
      return 'Restricted: ask an admin';
    return null;
  }

  function row(connection: ConnectionSummary): ReactNode {
    const { id, name, toolCount } = connection;
    const isChosen = chosen.includes(id);
    const obstacle = obstacleTo(connection);
    return (
      <Group component="li" key={id} justify="space-between" wrap="nowrap" px="sm" py={8}>
        <Checkbox
          label={name}
          checked={isChosen}
          disabled={!isChosen && (isFull || obstacle !== null)}
          onChange={() =>
            onChange(isChosen ? chosen.filter((other) => other !== id) : [...chosen, id])
          }
        />
        {obstacle ? (
          <Status tone={isChosen ? 'bad' : 'neutral'}>{obstacle}</Status>
        ) : (
          <Text size="xs" c="dimmed" flex="none">
            {count(toolCount, 'tool')}
          </Text>
        )}
      </Group>
    );
  }

  return (
    <Stack gap={6} role="group" aria-label="Connections">
      <Group justify="space-between">
        <Text fw={500}>Connections</Text>
        <Text size="xs" c="dimmed" aria-live="polite">
          {chosen.length} of {LIMITS.connectionsPerProfile} at most
          {isFull && '. Untick one to add another.'}
        </Text>
      </Group>
      {connections.length > SHORT_LIST && (
        <TextInput
          type="search"
          size="xs"
          aria-label="Filter connections"
          placeholder="Filter"
          leftSection={<Search size={14} />}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      {shown.length > 0 && (
        <ul
          className="rows"
          style={{ maxHeight: 'clamp(7rem, 100vh - 36rem, 15rem)', overflowY: 'auto' }}
        >
          {shown.map(row)}
        </ul>
      )}
      {shown.length === 0 && connections.length > 0 && (
        <Text c="dimmed">Nothing matches the filter.</Text>
      )}
      {connections.length === 0 && (
        <Text c="dimmed">
          This Brain has none yet. Admins add them under{' '}
          <Anchor href={link('connections')} underline="always">
            Connections
          </Anchor>
          .
        </Text>
      )}
    </Stack>
  );
}

/** A connection that was deleted meanwhile has no box left to untick. */
export function stillListed(ids: string[], connections: ConnectionSummary[]): string[] {
  return connections.map(({ id }) => id).filter((id) => ids.includes(id));
}
