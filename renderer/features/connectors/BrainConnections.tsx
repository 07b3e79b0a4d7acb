import { Anchor, Button, Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { DefinitionDetail } from '#shared/contract/definitions.ts';
import { ConnectionStatus } from '../connections/ConnectionStatus.tsx';
import { ConnectForm } from '../connections/lanes/ConnectForm.tsx';
import { connectionLink, goToConnection } from '../connections/scope.ts';

/** The present Brain's connections of a connector, and the way to add one. */
export function BrainConnections({ definition }: { definition: DefinitionDetail }): ReactNode {
  const { brain, isAdmin } = useViewer();
  const scope = brain && { brain: brain.id, personal: false };
  const listed = useRead('connection.list', scope).lastData?.connections;
  const [isAdding, setAdding] = useState(false);
  if (!brain || !scope || !listed) return null;

  const connections = listed.filter((connection) => connection.definition.key === definition.key);
  const isFirst = connections.length === 0;
  const canAdd = isAdmin && !brain.archived && definition.enabled;
  const close = (): void => setAdding(false);
  const add = canAdd && (
    <Button variant="default" flex="none" onClick={() => setAdding(true)}>
      {isFirst ? 'Connect it' : 'Add another'}
    </Button>
  );
  return (
    <>
      {isFirst && canAdd && (
        <Notice title="Next, connect it" action={add}>
          A connection sets it up for {brain.name}.
        </Notice>
      )}
      {!isFirst && (
        <Section title="Connections in this Brain" actions={add}>
          <ul className="rows">
            {connections.map((connection) => (
              <Group component="li" key={connection.id} justify="space-between" wrap="nowrap">
                <Anchor href={connectionLink(scope, connection.id)} truncate>
                  {connection.name}
                </Anchor>
                <ConnectionStatus connection={connection} isBrief />
              </Group>
            ))}
          </ul>
        </Section>
      )}
      {isAdding && canAdd && (
        <Dialog title="Add connection" size="xl" onClose={close}>
          <ConnectForm
            connector={definition.key}
            scope={scope}
            onAdded={({ id }) => goToConnection(scope, id)}
            onBack={close}
          />
        </Dialog>
      )}
    </>
  );
}
