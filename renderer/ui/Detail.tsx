import { Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Monogram } from './Monogram.tsx';

interface HeaderProps {
  title: string;
  subtitle?: ReactNode;
  status?: ReactNode;
  actions?: ReactNode;
}

export function DetailHeader({ title, subtitle, status, actions }: HeaderProps): ReactNode {
  return (
    <div className="detail-header">
      <Monogram name={title} size={40} />
      <Group align="flex-start" gap="0.25rem 0.75rem">
        <Group className="detail-title" gap="0 0.75rem">
          <Title order={2}>{title}</Title>
          {status}
        </Group>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {subtitle && (
        <Text component="div" c="dimmed">
          {subtitle}
        </Text>
      )}
    </div>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  return (
    <section className="section" aria-label={title}>
      <Group justify="space-between" align="flex-end" wrap="nowrap">
        <div className="wraps-anywhere">
          <Title order={3}>{title}</Title>
          {description && <Text c="dimmed">{description}</Text>}
        </div>
        <Group gap="xs" flex="none">
          {actions}
        </Group>
      </Group>
      {children}
    </section>
  );
}

export function Properties({ children }: { children: ReactNode }): ReactNode {
  return <dl className="rows properties">{children}</dl>;
}

export function Property({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
