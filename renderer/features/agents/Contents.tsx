import { Anchor, Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { AgentConnection, AgentDetail, AgentDraft } from '#shared/contract/agents.ts';
import { HeldConnections } from '../profiles/HeldConnections.tsx';
import { Changes } from './Changes.tsx';

const NO_CONNECTIONS = 'No connections are attached.';

function Instructions({ text }: { text: string }): ReactNode {
  return (
    <Section title="Instructions">
      {text ? (
        <div className="agent-instructions">
          <CodeBlock label="instructions">{text}</CodeBlock>
        </div>
      ) : (
        <Text c="dimmed">None.</Text>
      )}
    </Section>
  );
}

function ConnectionRow({ connection }: { connection: AgentConnection }): ReactNode {
  const { id, name, personal, obstacle, environments, toolCount } = connection;
  const where = environments.map((environment) => environment.name).join(' or ');
  const note = obstacle ?? (where && `Only when the host names the environment ${where}.`);
  return (
    <Group component="li" gap="xs" wrap="nowrap" px="sm" py={8}>
      <Monogram name={name} size={24} />
      <div style={{ flex: 1, minWidth: 0 }}>
        <Group gap="xs">
          <Anchor
            href={link('connections', id, personal ? { scope: 'personal' } : {})}
            c="inherit"
            fw={500}
          >
            {name}
          </Anchor>
          {personal && <Badge>Personal: only for you</Badge>}
        </Group>
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </div>
      <Text component="div" c="dimmed" flex="none">
        {obstacle ? <Status tone="warning">You cannot use it</Status> : count(toolCount, 'tool')}
      </Text>
    </Group>
  );
}

export function Published({
  published: { instructions, connections },
}: {
  published: NonNullable<AgentDetail['published']>;
}): ReactNode {
  return (
    <>
      <Instructions text={instructions} />
      <Section
        title="Context"
        description="What your hosts get. An Agent never widens your rights."
      >
        {connections.length > 0 ? (
          <ul className="rows">
            {connections.map((connection) => (
              <ConnectionRow key={connection.id} connection={connection} />
            ))}
          </ul>
        ) : (
          <Text c="dimmed">{NO_CONNECTIONS}</Text>
        )}
      </Section>
    </>
  );
}

export function Draft({
  draft,
  version,
}: {
  draft: AgentDraft;
  version: number | null;
}): ReactNode {
  return (
    <>
      {version !== null && (
        <Section title={`Changes since version ${version}`}>
          <Changes changes={draft.changes} />
        </Section>
      )}
      <Instructions text={draft.instructions} />
      <Section title="Context" description="Publishing fixes each connection’s tool filter.">
        <HeldConnections connections={draft.connections} empty={NO_CONNECTIONS} />
      </Section>
    </>
  );
}
