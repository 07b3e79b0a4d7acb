import { Button } from '@mantine/core';
import { Activity } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Log } from '#renderer/app/log.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { ShowOlder } from '#renderer/ui/ShowOlder.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { durationText, lostText } from '#shared/activity.ts';
import type { CallEntry, CallPage } from '#shared/contract/activity.ts';
import { EntryDialog } from './EntryDialog.tsx';
import { DECISION_NAMES, OUTCOME_LABELS } from './labels.ts';

/** Names share the room that the other columns leave. */
const COLUMNS = {
  Time: '8.75rem',
  Tool: 'auto',
  Connection: 'auto',
  Person: 'auto',
  Device: 'auto',
  Decision: '5rem',
  Outcome: '5.75rem',
  Took: '5.25rem',
};
const when = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
});

function Row({ entry, onOpen }: { entry: CallEntry; onOpen: () => void }): ReactNode {
  const { name, tone } = OUTCOME_LABELS[entry.outcome];
  return (
    <tr>
      <td>
        <time dateTime={entry.at}>{when.format(new Date(entry.at))}</time>
      </td>
      <td>
        <button type="button" onClick={onOpen}>
          <ServerText>{entry.tool}</ServerText>
        </button>
      </td>
      <td>{entry.connection ?? '–'}</td>
      <td>{entry.actor}</td>
      <td>{entry.device ?? '–'}</td>
      <td>{DECISION_NAMES[entry.decision]}</td>
      <td>
        <Status tone={tone}>{name}</Status>
      </td>
      <td>{durationText(entry.durationMs)}</td>
    </tr>
  );
}

interface Props {
  log: Log<CallPage>;
  onClear: () => void;
}

export function Entries({ log, onClear }: Props): ReactNode {
  const [opened, setOpened] = useState<number | null>(null);
  const clear = (
    <Button variant="default" onClick={onClear}>
      Clear filters
    </Button>
  );
  return (
    <Loaded read={log}>
      {(pages) => {
        const entries = pages.flatMap((page) => page.entries);
        const lost = pages[0]?.lost ?? 0;
        return (
          <>
            {lost > 0 && <Notice tone="warning">{lostText(lost)}</Notice>}
            {entries.length === 0 ? (
              <EmptyState icon={Activity} title="No calls match" action={clear}>
                Connection and Person take whole names.
              </EmptyState>
            ) : (
              <table className="activity-entries" aria-label="Calls">
                <thead>
                  <tr>
                    {Object.entries(COLUMNS).map(([heading, width]) => (
                      <th key={heading} style={{ width }}>
                        {heading}
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {entries.map((entry) => (
                    <Row key={entry.id} entry={entry} onOpen={() => setOpened(entry.id)} />
                  ))}
                </tbody>
              </table>
            )}
            <ShowOlder log={log} noun="calls" />
            {opened !== null && <EntryDialog id={opened} onClose={() => setOpened(null)} />}
          </>
        );
      }}
    </Loaded>
  );
}
