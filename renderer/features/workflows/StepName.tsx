import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import type { Step } from '#shared/contract/workflows.ts';

export function StepName({
  step,
  position,
}: {
  step: Omit<Step, 'arguments'>;
  position: number;
}): ReactNode {
  return (
    <Text flex={1} className="wraps-anywhere">
      <Text span fw={500}>
        {position + 1}. {step.id}:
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
