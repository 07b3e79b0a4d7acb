import { List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { change } from '#renderer/app/queries.ts';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { goToConnection, type Scope } from './scope.ts';

interface Props {
  scope: Scope;
  connection: ConnectionDetail;
  onClose: () => void;
}

export function RemoveConnection({ scope, connection, onClose }: Props): ReactNode {
  const { id, name, profiles } = connection;
  const isHeld = profiles.length > 0;

  async function remove(): Promise<void> {
    await change('connection.remove', { ...scope, connection: id, confirmed: isHeld });
    goToConnection(scope);
  }

  return (
    <ConfirmDialog
      title={`Remove ${name}?`}
      confirmLabel="Remove connection"
      onConfirm={remove}
      onClose={onClose}
    >
      <Text>Its configuration is deleted for good. {isHeld && 'These tool groups lose it:'}</Text>
      {isHeld && (
        <List mt="xs" size="sm" fw={500}>
          {profiles.map((profile) => (
            <List.Item key={profile.id}>{profile.name}</List.Item>
          ))}
        </List>
      )}
    </ConfirmDialog>
  );
}
