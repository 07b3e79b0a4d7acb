import { Button, SegmentedControl } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { useRoute } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { ListDetail, type Row } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { ImportOffer } from '../hosts/import/ImportOffer.tsx';
import { ImportWizard } from '../hosts/import/ImportWizard.tsx';
import { AddConnection } from './AddConnection.tsx';
import { ConnectionDetail } from './ConnectionDetail.tsx';
import { ConnectionStatus } from './ConnectionStatus.tsx';
import { NoConnections } from './NoConnections.tsx';
import { connectionLink, goToConnection, type Scope } from './scope.ts';
import { summaryOf } from './summary.ts';
import { useAttentionFilter } from './useAttentionFilter.tsx';
import './connections.css';

function rowOf(connection: ConnectionSummary): Row {
  const { id, name, driftCount } = connection;
  return {
    id,
    title: name,
    subtitle: summaryOf(connection),
    footer: (
      <span className="connection-states">
        <ConnectionStatus connection={connection} isBrief />
        {driftCount > 0 && <Status tone="warning">{driftCount} to review</Status>}
      </span>
    ),
  };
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
  const connections = list.lastData?.connections ?? [];
  const attention = useAttentionFilter(scope, connections);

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
      controls={
        <>
          {scopeSwitch}
          {attention.control}
        </>
      }
      actions={Boolean(list.data?.connections.length) && add}
    >
      <Loaded read={list}>
        {() => (
          <>
            <ListDetail
              label="Connections"
              items={attention.shown}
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
