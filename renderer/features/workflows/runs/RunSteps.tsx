import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status, type Tone } from '#renderer/ui/Status.tsx';
import { asText } from '#renderer/ui/as-text.ts';
import type { RunStep, StepState } from '#shared/contract/workflows.ts';
import { StepName } from '../StepName.tsx';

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

export function RunSteps({ steps }: { steps: RunStep[] }): ReactNode {
  return (
    <ol className="rows">
      {steps.map(({ durationMs, state, message, output, ...step }, position) => (
        <li key={step.id}>
          <Group gap="xs" align="baseline">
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
            <div className="workflow-output">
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
