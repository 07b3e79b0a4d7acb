import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { TRANSPORT_LABELS } from '../../inspector/Launch.tsx';
import type { SectionProps } from './section.ts';

export function Overview({ connection }: SectionProps): ReactNode {
  const { definition, slug, transport, personal, environment } = connection;
  return (
    <Section title="Overview">
      <Properties>
        <Property label="Connector">
          <Anchor href={link('connectors', definition.key)}>{definition.name}</Anchor>
        </Property>
        <Property label="Transport">{TRANSPORT_LABELS[transport]}</Property>
        <Property label="Slug">
          <code>{slug}</code>{' '}
          <Text span c="dimmed">
            · the prefix of its tools’ names
          </Text>
        </Property>
        {personal ? (
          <Property label="Visible to">Only you, in every Brain</Property>
        ) : (
          <Property label="Environment">{environment?.name ?? 'Brain-wide'}</Property>
        )}
      </Properties>
    </Section>
  );
}
