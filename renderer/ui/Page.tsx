import { Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  /** One short line beside the title. */
  description?: string;
  /** Stands next to the title: a switch of scope, for instance. */
  controls?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, controls, actions, children }: Props): ReactNode {
  return (
    <div className="page">
      <header className="page-header">
        <Title order={1} fz="lg" flex="none">
          {title}
        </Title>
        {controls}
        <Text c="dimmed" truncate flex={1}>
          {description}
        </Text>
        <Group gap="xs" wrap="nowrap">
          {actions}
        </Group>
      </header>
      {children}
    </div>
  );
}

/** A scrolling column of readable width, for a page with no list. */
export function PageBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="pane" tabIndex={0}>
      <div className="pane-content">{children}</div>
    </div>
  );
}
