import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { Draft, WorkflowDetail } from '#shared/contract/workflows.ts';
import { Plan } from './Plan.tsx';
import { refuseByRow } from './problems.ts';

interface Props {
  workflow: WorkflowDetail;
  draft: Draft;
  onPublished: () => void;
}

export function DraftView({ workflow, draft, onPublished }: Props): ReactNode {
  const brain = useBrain();
  const { id, revision, version, schedule } = workflow;
  const publish = useAction(async () => {
    await change('workflow.publish', { brain: brain.id, workflow: id, revision }).catch(
      refuseByRow,
    );
    onPublished();
  });
  const button = (
    <Button
      variant={version === null ? 'filled' : 'default'}
      loading={publish.pending}
      onClick={() => void publish.run()}
    >
      Publish
    </Button>
  );
  return (
    <Stack gap="lg">
      <Notice
        title={version === null ? 'This is a draft' : 'The draft has unpublished changes'}
        action={!brain.archived && button}
      >
        Publishing makes version {(version ?? 0) + 1}, which cannot change and needs its own grant
        of Use.{schedule && ' Scheduled runs fail until it has one.'}
      </Notice>
      <ErrorNotice error={publish.error} />
      {draft.environment && <Text c="dimmed">For the environment {draft.environment}.</Text>}
      <Plan {...draft} />
    </Stack>
  );
}
