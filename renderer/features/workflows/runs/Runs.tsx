import { Button, Text } from '@mantine/core';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import { LIMITS } from '#shared/limits.ts';
import { RunSteps, StateOf } from './RunSteps.tsx';

export function CancelRun({ workflow }: { workflow: string }): ReactNode {
  const brain = useBrain().id;
  return (
    <Button
      variant="default"
      onClick={() => void change('workflow.cancel', { brain, workflow }).catch(toastError)}
    >
      Cancel run
    </Button>
  );
}

export function LastRunState({ workflow }: { workflow: string }): ReactNode {
  const last = useRead('workflow.runs', { brain: useBrain().id, workflow }).data?.runs[0];
  return last && <StateOf state={last.state} />;
}

export function Runs({ workflow }: { workflow: string }): ReactNode {
  const read = useRead('workflow.runs', { brain: useBrain().id, workflow });
  return (
    <Section
      title="Runs"
      description={`The last ${LIMITS.runsPerWorkflow}. Arguments and results are under Activity, where a connection logs them.`}
      actions={read.data?.runs[0]?.state === 'running' && <CancelRun workflow={workflow} />}
    >
      <Loaded read={read}>
        {({ runs }) =>
          runs.length === 0 ? (
            <Text c="dimmed">It has not run yet.</Text>
          ) : (
            <div className="rows">
              {runs.map((run, position) => (
                <details key={run.id} className="workflow-run" open={position === 0}>
                  <summary>
                    <ChevronRight size={14} />
                    <StateOf state={run.state} />
                    <Text span c="dimmed">
                      Version {run.version}, started <RelativeTime at={run.startedAt} /> by{' '}
                      {run.startedBy ?? 'the schedule'}
                    </Text>
                  </summary>
                  <RunSteps steps={run.steps} />
                </details>
              ))}
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
