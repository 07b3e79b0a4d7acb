import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { FieldChanges } from '#renderer/ui/Diff.tsx';
import type { AgentChange } from '#shared/contract/agents.ts';

function headingOf({ subject, before, after }: AgentChange): string {
  if (before === null) return `${subject}: added`;
  return after === null ? `${subject}: removed` : subject;
}

export function Changes({ changes }: { changes: AgentChange[] }): ReactNode {
  if (changes.length === 0) return <Text c="dimmed">No changes.</Text>;
  const fields = changes.map((change) => ({
    field: headingOf(change),
    before: change.before ?? undefined,
    after: change.after ?? undefined,
  }));
  return (
    <Stack gap="sm">
      <FieldChanges changes={fields} />
    </Stack>
  );
}
