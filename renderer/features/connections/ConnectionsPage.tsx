import { Button, SegmentedControl, Stack } from '@mantine/core';
import { Plug, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { useRoute } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { ListDetail, type Row } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { inNameOrder } from '#shared/name-order.ts';
import { ImportOffer } from '../hosts/import/ImportOffer.tsx';
import { ImportWizard } from '../hosts/import/ImportWizard.tsx';
import { AddConnection } from './AddConnection.tsx';
import { ConnectionDetail } from './ConnectionDetail.tsx';
import { ConnectionStatus } from './ConnectionStatus.tsx';
import { connectionLink, goToConnection, type Scope } from './scope.ts';
import './connections.css';

function rowOf(connection: ConnectionSummary): Row {
  const { id, name, definition, environment, toolCount, driftCount } = connection;
  const facts = [definition.name, environment?.name, count(toolCount, 'tool')];
  return {
    id,
    title: name,
    subtitle: facts.filter(Boolean).join(' · '),
    footer: (
      <span className="connection-states">
        <ConnectionStatus connection={connection} isBrief />
        {driftCount > 0 && <Status tone="warning">{driftCount} to review</Status>}
      </span>
    ),
  };
}

function NoConnections({
  personal,
  add,
  offer,
}: {
  personal: boolean;
  add: ReactNode;
  offer: ReactNode;
}): ReactNode {
  if (personal) {
    return (
      <EmptyState icon={Plug} title="No personal connections" action={add}>
        A personal connection is yours alone, and follows you into every Brain.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={Plug}
      title="No connections yet"
      action={
        add && (
          <Stack align="center" gap="xl">
            {add}
            {offer}
          </Stack>
        )
      }
    >
      A connection is an MCP server set up for this Brain.{' '}
      {add ? 'Add one, then put it in a tool group.' : 'Its admins add them.'}
    </EmptyState>
  );
}

export function ConnectionsPage(): ReactNode {
  const { account, isAdmin } = useViewer();
  const brain = useBrain();
  const { item, params } = useRoute();
  const personal = params.get('scope') === 'personal';
  const scope: Scope = { brain: brain.id, personal };
  const canChange = personal || (isAdmin && !brain.archived);
  const list = useRead('connection.list', scope);
  const [isAdding, setAdding] = useState(false);
  if (isAdding && !canChange) setAdding(false);
  const [isImporting, setImporting] = useState(false);
  if (isImporting && !canChange) setImporting(false);
  useIntent('addConnection', () => setAdding(true));
  useIntent('importServers', () => setImporting(true));

  const add = canChange && (
    <Button leftSection={<Plus size={14} />} onClick={() => setAdding(true)}>
      Add connection
    </Button>
  );
  const offer = account.isOwner && <ImportOffer onAccept={() => setImporting(true)} />;
  const scopeSwitch = (
    <SegmentedControl
      size="xs"
      aria-label="Whose connections"
      data={['Brain', 'Personal']}
      value={personal ? 'Personal' : 'Brain'}
      onChange={(value) => goToConnection({ personal: value === 'Personal' })}
    />
  );
  return (
    <Page
      title="Connections"
      controls={scopeSwitch}
      actions={Boolean(list.data?.connections.length) && add}
    >
      <Loaded read={list}>
        {({ connections }) => (
          <>
            <ListDetail
              label="Connections"
              items={inNameOrder(connections, ({ name }) => name)}
              row={rowOf}
              selected={item}
              href={(id) => connectionLink(scope, id)}
              empty={<NoConnections personal={personal} add={add} offer={offer} />}
            >
              {({ id }) => <ConnectionDetail scope={scope} id={id} canChange={canChange} />}
            </ListDetail>
            {isImporting && <ImportWizard onClose={() => setImporting(false)} />}
            {isAdding && <AddConnection scope={scope} onClose={() => setAdding(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
