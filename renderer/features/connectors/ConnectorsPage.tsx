import { Button } from '@mantine/core';
import { Blocks, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { go, link, useRoute } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { ListDetail, type Row } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { DefinitionSummary } from '#shared/contract/definitions.ts';
import { AskOwner } from './AskOwner.tsx';
import { ConnectorDetail } from './ConnectorDetail.tsx';
import { RegisterFlow } from './RegisterFlow.tsx';
import { declaredTools, kindOf } from './words.ts';

function rowOf({ key, name, transport, toolCount, enabled }: DefinitionSummary): Row {
  return {
    id: key,
    title: name,
    subtitle: `${kindOf(transport)} · ${declaredTools(toolCount)}`,
    trailing: !enabled && <Status>Disabled</Status>,
  };
}

export function ConnectorsPage(): ReactNode {
  const { account, isAdmin } = useViewer();
  const { item } = useRoute();
  const list = useRead('definition.list', {});
  const [isRegistering, setRegistering] = useState(false);
  const open = (): void => setRegistering(true);
  useIntent('registerConnector', open);

  function show(key: string): void {
    setRegistering(false);
    go('connectors', key);
  }

  const register = (account.isOwner || isAdmin) && (
    <Button leftSection={<Plus size={14} />} onClick={open}>
      Register connector
    </Button>
  );
  const empty = (
    <EmptyState icon={Blocks} title="No connectors yet" action={account.isOwner && register}>
      {account.isOwner ? (
        'A connector is an MCP server that you have approved, with its tools. Register one from a manifest, a command or a URL.'
      ) : (
        <AskOwner />
      )}
    </EmptyState>
  );
  return (
    <Page
      title="Connectors"
      description="The MCP servers approved for this installation"
      actions={Boolean(list.data?.definitions.length) && register}
    >
      <Loaded read={list}>
        {({ definitions }) => (
          <>
            <ListDetail
              label="Connectors"
              items={definitions}
              row={rowOf}
              selected={item}
              href={(key) => link('connectors', key)}
              empty={empty}
            >
              {({ key }) => <ConnectorDetail connector={key} />}
            </ListDetail>
            {isRegistering && (
              <Dialog
                title="Register connector"
                size={account.isOwner ? 'xl' : 'md'}
                onClose={() => setRegistering(false)}
              >
                <RegisterFlow onApproved={show} />
              </Dialog>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
