import { Group, Text } from '@mantine/core';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';

export function Encrypted(): ReactNode {
  return (
    <Group gap={6} wrap="nowrap" c="dimmed">
      <Lock size={14} />
      <Text size="xs">Values are encrypted in the vault, and never shown again.</Text>
    </Group>
  );
}
