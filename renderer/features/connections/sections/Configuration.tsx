import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { asText } from '#renderer/ui/as-text.ts';
import { PLACEMENT_LABELS } from '../ConnectionFields.tsx';
import type { SectionProps } from './section.ts';

export function Configuration({
  connection: { configuration, transport },
}: SectionProps): ReactNode {
  if (!configuration) return null;
  const { target, placement, runner, credentialAlias, settings } = configuration;
  return (
    <Section title="Configuration">
      <Properties>
        {target && (
          <Property label={transport === 'stdio' ? 'Target label' : 'Server URL'}>
            <code>
              <ServerText>{target}</ServerText>
            </code>
          </Property>
        )}
        <Property label="Placement">{PLACEMENT_LABELS[placement]}</Property>
        {runner && (
          <Property label="Runner">
            <Group gap="0 0.75rem">
              {runner}
              <Status>configured, not verified</Status>
            </Group>
          </Property>
        )}
        {credentialAlias && <Property label="Credential alias">{credentialAlias}</Property>}
        {Object.keys(settings).length > 0 && (
          <Property label="Settings">
            {Object.entries(settings).map(([name, value]) => (
              <div key={name}>
                <code>
                  <ServerText>{`${name} = ${asText(value)}`}</ServerText>
                </code>
              </div>
            ))}
          </Property>
        )}
      </Properties>
    </Section>
  );
}
