import { Group, Stack, Text } from '@mantine/core';
import { diffLines } from 'diff';
import type { ReactNode } from 'react';
import type { FieldChange, ManifestDiff, ToolsDiff } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { ServerText } from './ServerText.tsx';
import { Status } from './Status.tsx';
import { ToolList } from './ToolList.tsx';
import { asText } from './as-text.ts';

const DIFF_TIMEOUT_MS = 100;

function lines(value: unknown): string {
  return value === undefined ? '' : `${asText(value ?? '(none)') || '(empty)'}\n`;
}

function ChangedLines({ before, after }: FieldChange): ReactNode {
  const parts = diffLines(lines(before), lines(after), { timeout: DIFF_TIMEOUT_MS }) ?? [
    { value: lines(before), added: false, removed: true },
    { value: lines(after), added: true, removed: false },
  ];
  return (
    <pre className="diff">
      {parts.map(({ value, added, removed }, index) => {
        const text = <ServerText>{value.replace(/\n$/, '')}</ServerText>;
        if (added) return <ins key={index}>{text}</ins>;
        return removed ? <del key={index}>{text}</del> : <span key={index}>{text}</span>;
      })}
    </pre>
  );
}

export function FieldChanges({ changes }: { changes: FieldChange[] }): ReactNode {
  return changes.map((change) => (
    <div key={change.field}>
      <Text size="xs" c="dimmed" mb={4}>
        <ServerText>{change.field}</ServerText>
      </Text>
      <ChangedLines {...change} />
    </div>
  ));
}

/** Changes come first: they are the easiest to overlook, and a list of new tools can be long. */
export function ToolsDiffView({
  diff: { added, changed, removed },
}: {
  diff: ToolsDiff;
}): ReactNode {
  return (
    <Stack gap="xs">
      {changed.length > 0 && (
        <Status tone="warning">{count(changed.length, 'tool')} changed</Status>
      )}
      {changed.map(({ name, fields }) => (
        <Stack key={name} gap={6}>
          <code>
            <ServerText>{name}</ServerText>
          </code>
          <FieldChanges changes={fields} />
        </Stack>
      ))}
      {removed.length > 0 && <Status tone="bad">{count(removed.length, 'tool')} removed</Status>}
      {removed.length > 0 && (
        <Group gap="0 1rem">
          {removed.map((name) => (
            <code key={name}>
              <ServerText>{name}</ServerText>
            </code>
          ))}
        </Group>
      )}
      {added.length > 0 && <Status tone="accent">{count(added.length, 'tool')} added</Status>}
      {added.length > 0 && <ToolList tools={added} />}
    </Stack>
  );
}

export function ManifestDiffView({ diff }: { diff: ManifestDiff }): ReactNode {
  return (
    <Stack gap="sm">
      <FieldChanges changes={diff.fields} />
      <ToolsDiffView diff={diff.tools} />
    </Stack>
  );
}
