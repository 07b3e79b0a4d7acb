import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { AgentConnection, AgentDetail, AgentDraft } from '#shared/contract/agents.ts';
import { UseInHost } from '../devices/UseInHost.tsx';
import { HeldConnection, HeldConnections } from '../profiles/HeldConnections.tsx';
import { Changes } from './Changes.tsx';
import './agents.css';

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

function noteOn({ obstacle, personal, environments }: AgentConnection): string {
  if (obstacle) return obstacle;
  if (personal) return 'Personal: only for you';
  const where = environments.map(({ name }) => name).join(' or ');
  return where && `Only when the host names the environment ${where}.`;
}

export function Published({ agent }: { agent: AgentDetail }): ReactNode {
  if (!agent.published) return null;
  const { instructions, connections } = agent.published;
  const isBarred = connections.length > 0 && connections.every(({ obstacle }) => obstacle);
  return (
    <Stack gap="lg">
      {isBarred ? (
        <Notice tone="warning" title="Your hosts would get no tools from it">
          Each connection under Context says why.
        </Notice>
      ) : (
        <UseInHost kind="agent" subject={agent} />
      )}
      <Instructions text={instructions} />
      <Section
        title="Context"
        description="What your hosts get. An Agent never widens your rights."
      >
        {connections.length > 0 ? (
          <ul className="rows">
            {connections.map((connection) => (
              <HeldConnection
                key={connection.id}
                connection={connection}
                note={noteOn(connection)}
                trouble={connection.obstacle && <Status tone="warning">You cannot use it</Status>}
              />
            ))}
          </ul>
        ) : (
          <Text c="dimmed">{NO_CONNECTIONS}</Text>
        )}
      </Section>
    </Stack>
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
    <Stack gap="lg">
      {version !== null && (
        <Section title={`Changes since version ${version}`}>
          <Changes changes={draft.changes} />
        </Section>
      )}
      <Instructions text={draft.instructions} />
      <Section
        title="Context"
        description="A version keeps each connection’s tool filter as it is when published."
      >
        <HeldConnections connections={draft.connections} empty={NO_CONNECTIONS} />
      </Section>
    </Stack>
  );
}
