import { Button, Tabs } from '@mantine/core';
import { Plug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { ConnectionStatus } from './ConnectionStatus.tsx';
import { MissingSecrets } from './credentials/MissingSecrets.tsx';
import { LANES } from './lanes/index.ts';
import { goToConnection, newProfileLink, type Scope } from './scope.ts';

interface AddedProps {
  scope: Scope;
  added: ConnectionDetail;
  onClose: () => void;
}

function Added({ scope, added, onClose }: AddedProps): ReactNode {
  // Entering credentials here probes it, which changes its health.
  const connection = useRead('connection.get', { ...scope, connection: added.id }).data ?? added;
  const { id, name, personal } = connection;
  const actions = (
    <>
      <Button variant={personal ? 'filled' : 'default'} onClick={onClose} autoFocus>
        Done
      </Button>
      {!personal && (
        <Button component="a" href={newProfileLink(id)}>
          Configure profile &amp; test
        </Button>
      )}
    </>
  );
  return (
    <>
      <MissingSecrets scope={scope} connection={connection} canChange />
      <EmptyState icon={Plug} title={`${name} is added`} action={actions}>
        <ConnectionStatus connection={connection} />
        <p>
          {personal
            ? 'It is yours alone, and follows you into every Brain.'
            : 'People get its tools once it is in a tool group that they may use.'}
        </p>
      </EmptyState>
    </>
  );
}

export function AddConnection({
  scope,
  onClose,
}: {
  scope: Scope;
  onClose: () => void;
}): ReactNode {
  const [lane, setLane] = useState(LANES[0].key);
  const [added, setAdded] = useState<ConnectionDetail | null>(null);

  function finish(connection: ConnectionDetail): void {
    setAdded(connection);
    goToConnection(scope, connection.id);
  }

  function showDetail(connectionId: string): void {
    goToConnection(scope, connectionId);
    onClose();
  }

  return (
    <Dialog
      title={scope.personal ? 'Add personal connection' : 'Add connection'}
      size={added ? 'md' : 'xl'}
      onClose={onClose}
    >
      {added ? (
        <Added scope={scope} added={added} onClose={onClose} />
      ) : (
        <Tabs value={lane} onChange={(key) => key && setLane(key)} keepMounted={false}>
          <Tabs.List aria-label="Ways to add a connection">
            {LANES.map(({ key, label, icon: Icon }) => (
              <Tabs.Tab key={key} value={key} leftSection={<Icon size={14} />}>
                {label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {LANES.map(({ key, view: Lane }) => (
            <Tabs.Panel key={key} value={key} pt="md" mih="20rem">
              <Lane
                scope={scope}
                onAdded={finish}
                onProbed={showDetail}
                onLane={setLane}
                onClose={onClose}
              />
            </Tabs.Panel>
          ))}
        </Tabs>
      )}
    </Dialog>
  );
}
