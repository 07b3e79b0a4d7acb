import { Paper, Stack } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import type { Named } from '#shared/contract/fields.ts';
import { ApprovalDetail } from '../../approvals/ApprovalDetail.tsx';
import { RunSteps } from './RunSteps.tsx';

const FOLLOW_MS = 1000;

/** Follows a run. Its approvals are decided here, since leaving would lose its results. */
export function RunProgress({ workflow }: { workflow: Named }): ReactNode {
  const brain = useBrain().id;
  const runs = useRead('workflow.runs', { brain, workflow: workflow.id });
  const waiting = useRead('approval.list', {});
  useInterval(
    () => {
      runs.reload();
      waiting.reload();
    },
    FOLLOW_MS,
    { autoInvoke: true },
  );

  const run = runs.data?.runs.find(({ state }) => state === 'running');
  if (!run) return null;
  const approval = waiting.data?.approvals.find(({ workflowId }) => workflowId === workflow.id);
  return (
    <>
      {approval && (
        <Paper withBorder p="md" bg="transparent">
          <Stack>
            <ApprovalDetail approval={approval} onDecided={runs.reload} />
          </Stack>
        </Paper>
      )}
      <RunSteps steps={run.steps} />
    </>
  );
}
