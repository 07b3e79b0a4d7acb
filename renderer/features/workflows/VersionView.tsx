import { Group, NativeSelect, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import type { Version, WorkflowDetail } from '#shared/contract/workflows.ts';
import { MissingGrants } from './MissingGrants.tsx';
import { Plan } from './Plan.tsx';

interface Props {
  workflow: WorkflowDetail;
  version: Version;
  onShow: (number: number) => void;
}

export function VersionView({ workflow, version, onShow }: Props): ReactNode {
  const { number, publishedAt, publishedBy, environment, deleted } = version;
  const choices = workflow.versions.map((one) => ({
    value: String(one.number),
    label: `Version ${one.number}${one.number === workflow.version ? ' (latest)' : ''}`,
  }));
  return (
    <Stack gap="lg">
      <Group gap="sm">
        {choices.length > 1 && (
          <NativeSelect
            aria-label="Version"
            size="xs"
            data={choices}
            value={String(number)}
            onChange={(event) => onShow(Number(event.target.value))}
          />
        )}
        <Text c="dimmed" flex={1} className="wraps-anywhere">
          Published <RelativeTime at={publishedAt} /> by {publishedBy}
          {environment && `, for the environment ${environment.name}`}.
        </Text>
      </Group>
      {deleted.length > 0 && (
        <Notice tone="warning" title={`Version ${number} is stale`}>
          Deleted since it was published: {deleted.join(', ')}. Runs fail at that step until an
          admin mends it and publishes again.
        </Notice>
      )}
      <MissingGrants workflow={workflow} version={version} />
      <Plan {...version} />
    </Stack>
  );
}
