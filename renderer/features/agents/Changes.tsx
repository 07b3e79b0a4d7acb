import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { FieldChanges } from '#renderer/ui/Diff.tsx';
import type { AgentChange } from '#shared/contract/agents.ts';

export function Changes({ changes }: { changes: AgentChange[] }): ReactNode {
  if (changes.length === 0) return <Text c="dimmed">No changes.</Text>;
  const fields = changes.map(({ subject, before, after }) => ({
    field: subject,
    before: before ?? undefined,
    after: after ?? undefined,
  }));
  return (
    <Stack gap="sm">
      <FieldChanges changes={fields} />
    </Stack>
  );
}
