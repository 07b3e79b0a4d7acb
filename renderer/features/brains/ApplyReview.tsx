import { Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { FieldChanges } from '#renderer/ui/Diff.tsx';
import { Notice, ProblemList } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { ApplyReport, BrainChange, BrainItem } from '#shared/contract/brain-file.ts';

const ACTIONS = {
  add: { tone: 'good', label: 'Add' },
  change: { tone: 'warning', label: 'Change' },
  remove: { tone: 'bad', label: 'Remove' },
} as const;

function nounOf({ kind }: BrainItem): string {
  return kind === 'profile' ? 'tool group' : kind;
}

/** Open at first where it alters something, or approves something to run. */
function ChangeRow({ change }: { change: BrainChange }): ReactNode {
  const { action, kind, name, fields, tools } = change;
  const { tone, label } = ACTIONS[action];
  const [isOpen, setOpen] = useState(action === 'change' || kind === 'connector');
  const details = [...fields, ...tools.map((tool) => ({ ...tool, field: `tool ${tool.field}` }))];
  const heading = (
    <>
      <Status tone={tone}>{label}</Status> {nounOf(change)}{' '}
      <strong>
        <ServerText>{name}</ServerText>
      </strong>
    </>
  );
  if (details.length === 0) return <li>{heading}</li>;
  return (
    <li>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{heading}</summary>
        {isOpen && (
          <Stack gap="xs" mt="xs">
            <FieldChanges changes={details} />
          </Stack>
        )}
      </details>
    </li>
  );
}

export function SecretsNeeded({ report }: { report: ApplyReport }): ReactNode {
  if (report.secretsNeeded.length === 0) return null;
  return (
    <Notice tone="accent" title="Secrets to enter under Connections">
      <ul>
        {report.secretsNeeded.map(({ connection, secrets }) => (
          <li key={connection}>
            {connection}: {secrets.join(', ')}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function ApplyReview({ report }: { report: ApplyReport }): ReactNode {
  const { changes, kept, notes } = report;
  return (
    <>
      <Text fw={600}>
        {changes.length > 0 ? count(changes.length, 'change') : 'Nothing to change'}
      </Text>
      {changes.length > 0 && (
        <ul className="rows" aria-label="Changes">
          {changes.map((change, index) => (
            <ChangeRow key={`${index} ${change.kind} ${change.name}`} change={change} />
          ))}
        </ul>
      )}
      {kept.length > 0 && (
        <Text c="dimmed">
          Not in the file, and left alone:{' '}
          {kept.map((item) => `${nounOf(item)} ${item.name}`).join(', ')}.
        </Text>
      )}
      {notes.length > 0 && (
        <Notice tone="warning" title="Notes">
          <ProblemList problems={notes} />
        </Notice>
      )}
      <SecretsNeeded report={report} />
    </>
  );
}
