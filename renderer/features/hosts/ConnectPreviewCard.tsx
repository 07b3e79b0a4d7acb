import { Checkbox, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { count } from '#renderer/ui/words.ts';
import type { ConnectPreview, Replaceable } from '#shared/contract/hosts.ts';

interface Props {
  preview: ConnectPreview;
  removed: string[];
  onToggle: (id: string) => void;
}

function explain({ connection, plaintextKeys, keep }: Replaceable): string {
  if (keep) return `It stays. ${keep}`;
  const successor = connection ? `The connection "${connection}" takes its place.` : '';
  const keys = plaintextKeys > 0 ? `It holds ${count(plaintextKeys, 'plaintext key')}.` : '';
  return `${successor} ${keys}`;
}

export function ConnectPreviewCard({ preview, removed, onToggle }: Props): ReactNode {
  return (
    <Stack gap="xs">
      <details>
        <summary>{preview.exists ? 'Adds one entry' : 'Creates the file, with one entry'}</summary>
        <CodeBlock label="entry">{preview.entry}</CodeBlock>
        <Text size="xs" c="dimmed" mt={4}>
          The token of its device stays in the data folder, never in this file.
        </Text>
      </details>
      {preview.replaceable.map((entry) => (
        <Checkbox
          key={entry.id}
          label={<ServerText>{`Remove ${entry.id}`}</ServerText>}
          description={explain(entry)}
          disabled={entry.keep !== null}
          checked={removed.includes(entry.id)}
          onChange={() => onToggle(entry.id)}
        />
      ))}
      {preview.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </Stack>
  );
}
