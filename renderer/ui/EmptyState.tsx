import { Group, Text, Title } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  /** The next step, as one or two buttons. */
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: Props): ReactNode {
  return (
    <div className="empty">
      <div className="empty-icon">
        <Icon size={22} />
      </div>
      <Title order={2} fz="lg">
        {title}
      </Title>
      <Text component="div" c="dimmed">
        {children}
      </Text>
      {action && (
        <Group gap="xs" mt="sm" justify="center">
          {action}
        </Group>
      )}
    </div>
  );
}
