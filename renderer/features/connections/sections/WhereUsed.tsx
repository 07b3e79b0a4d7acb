import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { chooseBrain, useViewer } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import type { AgentUse } from '#shared/contract/connections.ts';
import type { WorkflowSummary } from '#shared/contract/workflows.ts';
import { AddToProfile, useJoinableProfiles } from '../AddToProfile.tsx';
import { newProfileLink } from '../scope.ts';
import type { SectionProps, Subject } from './section.ts';

function Profiles(props: SectionProps): ReactNode {
  const { scope, connection, canChange } = props;
  const { id, profiles } = connection;
  const canJoin = useJoinableProfiles(props).length > 0;
  const [isJoining, setJoining] = useState(false);
  return (
    <Stack gap={6}>
      <Group gap="0 1rem">
        {profiles.map((profile) => (
          <Anchor key={profile.id} href={link('profiles', profile.id)}>
            {profile.name}
          </Anchor>
        ))}
        {profiles.length === 0 && (
          <Text c="dimmed">{canChange ? 'None yet' : 'None that you can see'}</Text>
        )}
      </Group>
      {canChange && (
        <Group gap="xs">
          {canJoin && (
            <Button variant="default" size="compact-xs" onClick={() => setJoining(true)}>
              Add to one
            </Button>
          )}
          <Button component="a" variant="default" size="compact-xs" href={newProfileLink(id)}>
            Put it in a new one
          </Button>
          {isJoining && (
            <AddToProfile {...{ scope, connection }} onClose={() => setJoining(false)} />
          )}
        </Group>
      )}
    </Stack>
  );
}

function partsOf({ draft, versions }: AgentUse): string {
  const numbers = `${versions.length === 1 ? 'version' : 'versions'} ${versions.join(', ')}`;
  return [draft && 'draft', versions.length > 0 && numbers].filter(Boolean).join(' and ');
}

/** A personal connection's Agents may be in any of its person's Brains. */
export function AgentLinks({ agents }: { agents: AgentUse[] }): ReactNode {
  const { brain } = useViewer();
  return (
    <Stack gap={2}>
      {agents.map((agent) => (
        <Group key={agent.id} gap="xs">
          <Anchor href={link('agents', agent.id)} onClick={() => chooseBrain(agent.brain.id)}>
            {agent.name}
          </Anchor>
          <Text c="dimmed">
            {partsOf(agent)}
            {agent.brain.id !== brain?.id && `, in ${agent.brain.name}`}
          </Text>
        </Group>
      ))}
    </Stack>
  );
}

/** Those that the viewer may see. Undefined until read, and for a personal connection. */
export function useWorkflowsUsing({ scope, connection }: Subject): WorkflowSummary[] | undefined {
  const input = connection.personal ? null : { brain: scope.brain, connection: connection.id };
  return useRead('workflow.list', input).data?.workflows;
}

export function WorkflowLinks({ workflows }: { workflows: WorkflowSummary[] }): ReactNode {
  return (
    <Group gap="0 1rem">
      {workflows.map(({ id, name }) => (
        <Anchor key={id} href={link('workflows', id)}>
          {name}
        </Anchor>
      ))}
    </Group>
  );
}

export function WhereUsed(props: SectionProps): ReactNode {
  const { personal, agents } = props.connection;
  const workflows = useWorkflowsUsing(props);
  return (
    <Section title="Where it is used">
      <Properties>
        {!personal && (
          <Property label="Tool groups">
            <Profiles {...props} />
          </Property>
        )}
        <Property label="Agents">
          {agents.length > 0 ? <AgentLinks agents={agents} /> : <Text c="dimmed">None</Text>}
        </Property>
        {workflows && (
          <Property label="Workflows">
            {workflows.length > 0 ? (
              <WorkflowLinks workflows={workflows} />
            ) : (
              <Text c="dimmed">{props.canChange ? 'None' : 'None that you can see'}</Text>
            )}
          </Property>
        )}
      </Properties>
    </Section>
  );
}
