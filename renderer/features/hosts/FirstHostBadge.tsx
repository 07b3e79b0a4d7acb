import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';

/** Points the way for a person who has tools to use, but has never had a device to use them. */
export function FirstHostBadge(): ReactNode {
  const { brain } = useViewer();
  const isNew = useRead('device.list', {}).data?.devices.length === 0;
  const inBrain = isNew && brain && !brain.archived ? { brain: brain.id } : null;
  const profiles = useRead('profile.list', inBrain).data?.profiles;
  if (!profiles?.some(({ enabled, rights }) => enabled && rights.use)) return null;
  return (
    <Text span size="xs" fw={600} c="var(--tone-accent)">
      Next step
    </Text>
  );
}
