import { Checkbox, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import type { ConnectPreview, Replaceable } from '#shared/contract/hosts.ts';
import { count } from '#shared/words.ts';

/** More would push the next host's button out of sight. */
const MOST_UNFOLDED = 3;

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

function Removals({ preview: { replaceable }, removed, onToggle }: Props): ReactNode {
  if (replaceable.length === 0) return null;
  const kept = replaceable.length - removed.length;
  return (
    <details open={replaceable.length <= MOST_UNFOLDED}>
      <summary>
        Removes {count(removed.length, 'server')} that it replaces
        {kept > 0 && `, and keeps ${kept}`}
      </summary>
      <Stack gap="xs" mt="xs">
        {replaceable.map((entry) => (
          <Checkbox
            key={entry.id}
            label={<ServerText>{`Remove ${entry.id}`}</ServerText>}
            description={explain(entry)}
            disabled={entry.keep !== null}
            checked={removed.includes(entry.id)}
            onChange={() => onToggle(entry.id)}
          />
        ))}
      </Stack>
    </details>
  );
}

export function ConnectPreviewCard(props: Props): ReactNode {
  const { warnings, exists, entry } = props.preview;
  return (
    <Stack gap="xs">
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <details>
        <summary>{exists ? 'Adds one entry' : 'Creates the file, with one entry'}</summary>
        <CodeBlock label="entry">{entry}</CodeBlock>
        <Text size="xs" c="dimmed" mt={4}>
          The token of its device stays in the data folder, never in this file.
        </Text>
      </details>
      <Removals {...props} />
    </Stack>
  );
}
