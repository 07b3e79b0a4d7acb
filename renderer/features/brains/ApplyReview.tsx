import { Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { FieldChanges } from '#renderer/ui/Diff.tsx';
import { Notice, ProblemList } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import type { ApplyReport, BrainChange, BrainItem } from '#shared/contract/brain-file.ts';
import { count } from '#shared/words.ts';

const ACTIONS = {
  add: { tone: 'good', label: 'Add' },
  change: { tone: 'warning', label: 'Change' },
  remove: { tone: 'bad', label: 'Remove' },
} as const;

function nounOf({ kind }: BrainItem): string {
  return kind === 'profile' ? 'tool group' : kind;
}

/** Draws its content only while open, since a file can hold thousands of schemas. */
function Fold(props: { summary: ReactNode; startsOpen?: boolean; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(props.startsOpen);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && (
        <Stack gap="xs" mt="xs">
          {props.children}
        </Stack>
      )}
    </details>
  );
}

function ChangeRow({ change }: { change: BrainChange }): ReactNode {
  const { action, kind, name, fields, tools } = change;
  const { tone, label } = ACTIONS[action];
  const heading = (
    <>
      <Text span fw={600} c={`var(--tone-${tone})`}>
        {label}
      </Text>{' '}
      {nounOf(change)}{' '}
      <strong>
        <ServerText>{name}</ServerText>
      </strong>
    </>
  );
  if (fields.length + tools.length === 0) {
    return (
      <li>
        <Text pl={14}>{heading}</Text>
      </li>
    );
  }
  return (
    <li>
      {/* What alters something, or approves something to run, is shown unasked. */}
      <Fold summary={heading} startsOpen={action === 'change' || kind === 'connector'}>
        <FieldChanges changes={fields} />
        {tools.length > 0 && (
          <Fold summary={count(tools.length, 'tool')}>
            <FieldChanges changes={tools} />
          </Fold>
        )}
      </Fold>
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

/** "3 changes: 2 to add, 1 to remove". Removals may lie far down the list. */
function tally(changes: BrainChange[]): string {
  if (changes.length === 0) return 'Nothing to change';
  const parts = Object.keys(ACTIONS).flatMap((action) => {
    const amount = changes.filter((change) => change.action === action).length;
    return amount > 0 ? `${amount} to ${action}` : [];
  });
  return `${count(changes.length, 'change')}: ${parts.join(', ')}`;
}

export function ApplyReview({ report }: { report: ApplyReport }): ReactNode {
  const { changes, kept, notes } = report;
  return (
    <>
      <Text fw={600}>{tally(changes)}</Text>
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
