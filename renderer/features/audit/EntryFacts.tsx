import { Button, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Properties, Property } from '#renderer/ui/Detail.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { asText } from '#renderer/ui/as-text.ts';
import type { AuditEntry } from '#shared/contract/audit.ts';

/** The details that an entry's sentence leaves out, and that mean something to a person. */
const LABELS = {
  added: 'Added',
  removed: 'Removed',
  changed: 'Changed',
  mode: 'Filter',
  names: 'Credentials',
  default: 'Asks for approval',
  tools: 'Tools',
  profiles: 'Tool groups',
  definition: 'Connector',
  environment: 'Environment',
  device: 'Device',
  grantsRemoved: 'Grants removed',
  devicesRevoked: 'Devices revoked',
};

function inWords(value: unknown): string {
  return [value ?? []].flat().map(asText).join(', ');
}

export function EntryFacts({ entry }: { entry: AuditEntry }): ReactNode {
  const [showsRecord, setShowsRecord] = useState(false);
  const facts = Object.entries(LABELS)
    .map(([key, label]) => ({ label, text: inWords(entry.detail[key]) }))
    .filter(({ text }) => text);
  return (
    <Stack gap="xs" className="audit-facts">
      <Properties>
        <Property label="Time">{new Date(entry.at).toLocaleString()}</Property>
        {facts.map(({ label, text }) => (
          <Property key={label} label={label}>
            <ServerText>{text}</ServerText>
          </Property>
        ))}
      </Properties>
      <div>
        <Button variant="default" onClick={() => setShowsRecord(!showsRecord)}>
          {showsRecord ? 'Hide the full record' : 'Show the full record'}
        </Button>
      </div>
      {showsRecord && <CodeBlock label="entry">{asText(entry)}</CodeBlock>}
    </Stack>
  );
}
