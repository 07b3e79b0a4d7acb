import { List, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { change } from '#renderer/app/queries.ts';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { InUseDialog } from './InUseDialog.tsx';
import { goToConnection, type Scope } from './scope.ts';
import { AgentLinks, useWorkflowsUsing, WorkflowLinks } from './sections/WhereUsed.tsx';

interface Props {
  scope: Scope;
  connection: ConnectionDetail;
  onClose: () => void;
}

export function RemoveConnection({ scope, connection, onClose }: Props): ReactNode {
  const { id, name, profiles } = connection;
  const isHeld = profiles.length > 0;
  const blockers = connection.agents.filter((agent) => agent.blocksRemoval);
  const workflows = useWorkflowsUsing({ scope, connection }) ?? [];

  async function remove(): Promise<void> {
    await change('connection.remove', { ...scope, connection: id, confirmed: isHeld });
    goToConnection(scope);
  }

  if (blockers.length > 0) {
    return (
      <InUseDialog name={name} onClose={onClose}>
        <Text mb="xs">
          To remove it, first detach it from these Agents and retire the versions that use it.
        </Text>
        <AgentLinks agents={blockers} />
      </InUseDialog>
    );
  }

  return (
    <ConfirmDialog
      title={`Remove ${name}?`}
      confirmLabel="Remove connection"
      onConfirm={remove}
      onClose={onClose}
    >
      <Text>
        Its settings and credentials are deleted for good. {isHeld && 'These tool groups lose it:'}
      </Text>
      {isHeld && (
        <List mt="xs" size="sm" fw={500} className="wraps-anywhere">
          {profiles.map((profile) => (
            <List.Item key={profile.id}>{profile.name}</List.Item>
          ))}
        </List>
      )}
      {workflows.length > 0 && (
        <Stack mt="sm" gap={2} className="wraps-anywhere">
          <Text>These Workflows fail at its steps until they are mended and published again:</Text>
          <WorkflowLinks workflows={workflows} />
        </Stack>
      )}
    </ConfirmDialog>
  );
}
