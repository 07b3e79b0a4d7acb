import { Button } from '@mantine/core';
import { Plus, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { link, useRoute } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { ListDetail, type Row } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { WorkflowSummary } from '#shared/contract/workflows.ts';
import { CreateWorkflowDialog } from './editor/WorkflowDialogs.tsx';
import { WorkflowView } from './WorkflowView.tsx';
import './workflows.css';

function rowOf({ id, name, version, stale }: WorkflowSummary): Row {
  return {
    id,
    title: name,
    subtitle: version === null ? 'Draft' : `Version ${version}`,
    trailing: stale && <Status tone="warning">Stale</Status>,
  };
}

export function WorkflowsPage(): ReactNode {
  const brain = useBrain();
  const { isAdmin } = useViewer();
  const { item } = useRoute();
  const list = useRead('workflow.list', { brain: brain.id });
  const [isCreating, setCreating] = useState(false);
  useIntent('createWorkflow', () => setCreating(true));
  const mayCreate = isAdmin && !brain.archived;
  const createButton = mayCreate && (
    <Button
      variant={list.data?.workflows.length ? 'default' : 'filled'}
      leftSection={<Plus size={14} />}
      onClick={() => setCreating(true)}
    >
      New Workflow
    </Button>
  );
  const empty = (
    <EmptyState
      icon={Workflow}
      title={isAdmin ? 'No Workflows yet' : 'No Workflows to show'}
      action={createButton}
    >
      {isAdmin
        ? 'A Workflow calls tools in order, by hand or on a schedule. A step can use the results of those before it.'
        : 'Admins build and run Workflows. With Share on a tool group, you see the published ones.'}
    </EmptyState>
  );

  return (
    <Page
      title="Workflows"
      description="Tool steps that run in order"
      actions={!!list.data?.workflows.length && createButton}
    >
      <Loaded read={list}>
        {({ workflows }) => (
          <>
            <ListDetail
              label="Workflows"
              items={workflows}
              row={rowOf}
              selected={item}
              href={(id) => link('workflows', id)}
              empty={empty}
            >
              {({ id }) => <WorkflowView id={id} />}
            </ListDetail>
            {mayCreate && isCreating && <CreateWorkflowDialog onClose={() => setCreating(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
