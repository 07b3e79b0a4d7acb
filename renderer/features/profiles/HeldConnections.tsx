import { Anchor, Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { link } from '#renderer/app/route.ts';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { count } from '#shared/words.ts';
import { ConnectionStatus, hasFailed } from '../connections/ConnectionStatus.tsx';

/** A longer list is folded, so that it does not bury what follows it. */
const SHORT_LIST = 6;

interface RowProps {
  connection: Pick<ConnectionSummary, 'id' | 'name' | 'personal' | 'toolCount'>;
  note: string;
  /** Stands in place of the number of tools. */
  trouble: ReactNode;
}

export function HeldConnection({ connection, note, trouble }: RowProps): ReactNode {
  const { id, name, personal, toolCount } = connection;
  return (
    <Group component="li" gap="xs" wrap="nowrap">
      <Monogram name={name} size={24} />
      <Text component="div" flex={1} className="wraps-anywhere">
        <Anchor
          href={link('connections', id, personal ? { scope: 'personal' } : {})}
          c="inherit"
          fw={500}
        >
          {name}
        </Anchor>
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      </Text>
      <Text component="div" c="dimmed" flex="none">
        {trouble || count(toolCount, 'tool')}
      </Text>
    </Group>
  );
}

function noteOn({ environment, restricted }: ConnectionSummary): string {
  return [environment && `In ${environment.name}`, restricted && 'Restricted']
    .filter(Boolean)
    .join(' · ');
}

function isTroubled({ unavailable, health }: ConnectionSummary): boolean {
  return unavailable !== null || hasFailed(health);
}

interface Props {
  connections: ConnectionSummary[];
  empty: ReactNode;
}

/** Those in trouble come first. */
export function HeldConnections({ connections, empty }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (connections.length === 0) return <Text c="dimmed">{empty}</Text>;
  const all = [...connections.filter(isTroubled), ...connections.filter((one) => !isTroubled(one))];
  return (
    <>
      <ul className="rows">
        {(showsAll ? all : all.slice(0, SHORT_LIST)).map((connection) => (
          <HeldConnection
            key={connection.id}
            connection={connection}
            note={noteOn(connection)}
            trouble={isTroubled(connection) && <ConnectionStatus connection={connection} isBrief />}
          />
        ))}
      </ul>
      {all.length > SHORT_LIST && (
        <Group>
          <Button variant="default" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${all.length}`}
          </Button>
        </Group>
      )}
    </>
  );
}
