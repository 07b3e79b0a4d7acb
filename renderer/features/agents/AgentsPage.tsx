import { Button } from '@mantine/core';
import { Bot, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { link, useRoute } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { ListDetail, type Row } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import type { AgentSummary } from '#shared/contract/agents.ts';
import { CreateAgentDialog } from './AgentEditor.tsx';
import { AgentView } from './AgentView.tsx';

function rowOf({ id, name, version }: AgentSummary): Row {
  return { id, title: name, subtitle: version === null ? 'Not published' : `Version ${version}` };
}

export function AgentsPage(): ReactNode {
  const brain = useBrain();
  const mayCreate = useViewer().isAdmin && !brain.archived;
  const { item } = useRoute();
  const list = useRead('agent.list', { brain: brain.id });
  const [isCreating, setCreating] = useState(false);
  useIntent('createAgent', () => setCreating(true));

  const createButton = mayCreate && (
    <Button
      variant={list.data?.agents.length ? 'default' : 'filled'}
      leftSection={<Plus size={14} />}
      onClick={() => setCreating(true)}
    >
      New Agent
    </Button>
  );
  const empty = (
    <EmptyState icon={Bot} title="No Agents yet" action={createButton}>
      An Agent gives a host instructions and a fixed set of connections.{' '}
      {!mayCreate && 'Those that an admin publishes appear here.'}
    </EmptyState>
  );

  return (
    <Page
      title="Agents"
      description="Instructions and tools, published for hosts to run"
      actions={!!list.data?.agents.length && createButton}
    >
      <Loaded read={list}>
        {({ agents }) => (
          <>
            <ListDetail
              label="Agents"
              items={agents}
              row={rowOf}
              selected={item}
              href={(id) => link('agents', id)}
              empty={empty}
            >
              {({ id }) => <AgentView id={id} />}
            </ListDetail>
            {mayCreate && isCreating && <CreateAgentDialog onClose={() => setCreating(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
