import { Button, Group, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, useChange } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { asText } from '#renderer/ui/as-text.ts';

const ASK_MS = 500;

/** Lets a person decide, in place, the approval that their own call of this tool waits for. */
export function OwnApproval({ brain, name }: { brain?: string; name: string }): ReactNode {
  const { account } = useViewer();
  const deciding = useChange('approval.decide');
  const { data } = useQuery({
    queryKey: ['approval.list', 'playground'],
    queryFn: () => call('approval.list', {}),
    refetchInterval: ASK_MS,
    gcTime: 0,
  });
  const approval = data?.approvals.findLast(
    (waiting) =>
      waiting.device === null &&
      waiting.actor === account.username &&
      waiting.brain.id === brain &&
      waiting.exposedName === name,
  );
  if (!approval) return null;
  const decide = (allow: boolean): void => void deciding.run({ id: approval.id, allow });
  const choices = (
    <Group gap="xs" wrap="nowrap">
      <Button variant="default" disabled={deciding.pending} onClick={() => decide(false)}>
        Deny
      </Button>
      <Button variant="default" disabled={deciding.pending} onClick={() => decide(true)}>
        Allow
      </Button>
    </Group>
  );
  return (
    <Stack gap="xs">
      <Notice tone="warning" title="This call waits for your approval" action={choices}>
        It goes to {approval.connection.name} with exactly these arguments.
      </Notice>
      <CodeBlock label="arguments">{asText(approval.arguments)}</CodeBlock>
      <ErrorNotice error={deciding.error} />
    </Stack>
  );
}
