import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { PublishedStep, Step } from '#shared/contract/workflows.ts';

export function StepName({
  step,
  position,
}: {
  step: Omit<Step, 'arguments'>;
  position: number;
}): ReactNode {
  return (
    <Text flex={1} miw={0}>
      <Text span fw={500}>
        {position + 1}. {step.id}
      </Text>{' '}
      <code>
        <ServerText>{step.tool}</ServerText>
      </code>{' '}
      <Text span c="dimmed">
        on <ServerText>{step.connection}</ServerText>
      </Text>
    </Text>
  );
}

export function StepList({ steps }: { steps: (Step & Partial<PublishedStep>)[] }): ReactNode {
  return (
    <ol className="rows">
      {steps.map((step, position) => (
        <li key={position}>
          <Group gap="xs">
            <StepName step={step} position={position} />
            {step.needsApproval && <Status>Asks an admin</Status>}
            {step.obstacle && <Status tone="warning">Would fail</Status>}
          </Group>
          {Object.entries(step.arguments).map(([name, value]) => (
            <pre key={name} className="workflow-arguments">
              <ServerText>{`${name}: ${JSON.stringify(value)}`}</ServerText>
            </pre>
          ))}
          {step.obstacle && (
            <Text size="xs" mt={4}>
              <ServerText>{step.obstacle}</ServerText>
            </Text>
          )}
        </li>
      ))}
    </ol>
  );
}
