import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status, type Tone } from '#renderer/ui/Status.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import { asText } from '#renderer/ui/words.ts';
import type { RunStep, StepState } from '#shared/contract/workflows.ts';
import { LIMITS } from '#shared/limits.ts';
import { StepName } from './StepList.tsx';

const STATES: Record<StepState, [Tone, string]> = {
  pending: ['neutral', 'Waiting'],
  running: ['accent', 'Running'],
  succeeded: ['good', 'Succeeded'],
  failed: ['bad', 'Failed'],
  cancelled: ['neutral', 'Cancelled'],
  interrupted: ['warning', 'Interrupted'],
  skipped: ['neutral', 'Not run'],
};

export function StateOf({ state }: { state: StepState }): ReactNode {
  const [tone, label] = STATES[state];
  return <Status tone={tone}>{label}</Status>;
}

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

export function RunSteps({ steps }: { steps: RunStep[] }): ReactNode {
  return (
    <ol className="rows">
      {steps.map(({ durationMs, state, message, output, ...step }, position) => (
        <li key={step.id}>
          <Group gap="xs">
            <StepName step={step} position={position} />
            {durationMs !== null && (
              <Text size="xs" c="dimmed">
                {durationMs.toLocaleString('en')} ms
              </Text>
            )}
            <StateOf state={state} />
          </Group>
          {message && (
            <Text size="xs" mt={4}>
              <ServerText>{message}</ServerText>
            </Text>
          )}
          {output && (
            <div className="workflow-output" tabIndex={0}>
              <CodeBlock label={`result of ${step.id}`}>
                {output.text || asText(output.data ?? '')}
              </CodeBlock>
            </div>
          )}
        </li>
      ))}
    </ol>
  );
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
