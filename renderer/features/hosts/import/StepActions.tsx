import { Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  /** What stands in the way. It stays in view with the buttons, however long the step is. */
  notice?: ReactNode;
  children: ReactNode;
}

export function StepActions({ notice, children }: Props): ReactNode {
  return (
    <Stack gap="sm" className="sticky-actions">
      {notice}
      <Group justify="space-between">{children}</Group>
    </Stack>
  );
}
