import { Anchor, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { TRANSPORT_LABELS } from '../../inspector/Launch.tsx';
import { newProfileLink } from '../scope.ts';
import type { SectionProps } from './section.ts';

function Profiles({ connection: { id, profiles }, canChange }: SectionProps): ReactNode {
  return (
    <Group gap="0 1rem">
      {profiles.map((profile) => (
        <Anchor key={profile.id} href={link('profiles', profile.id)}>
          {profile.name}
        </Anchor>
      ))}
      {profiles.length === 0 && (
        <Text c="dimmed">{canChange ? 'None yet' : 'None that you can see'}</Text>
      )}
      {profiles.length === 0 && canChange && (
        <Anchor href={newProfileLink(id)}>Put it in a new one</Anchor>
      )}
    </Group>
  );
}

export function Overview(props: SectionProps): ReactNode {
  const { definition, slug, transport, personal, environment } = props.connection;
  return (
    <Section title="Overview">
      <Properties>
        <Property label="Connector">
          <Anchor href={link('connectors', definition.key)}>{definition.name}</Anchor>
        </Property>
        <Property label="Transport">{TRANSPORT_LABELS[transport]}</Property>
        <Property label="Slug">
          <code>{slug}</code>
        </Property>
        {personal ? (
          <Property label="Visible to">Only you, in every Brain</Property>
        ) : (
          <>
            <Property label="Environment">{environment?.name ?? 'Brain-wide'}</Property>
            <Property label="Tool groups">
              <Profiles {...props} />
            </Property>
          </>
        )}
      </Properties>
    </Section>
  );
}
