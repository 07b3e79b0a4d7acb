import { Button } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLog } from '#renderer/app/log.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { ShowOlder } from '#renderer/ui/ShowOlder.tsx';
import { actorName, fullAuditPage } from '#shared/audit.ts';
import type { AuditEntry, AuditSelection } from '#shared/contract/audit.ts';
import { EntryFacts } from './EntryFacts.tsx';
import { WAY_NAMES } from './Filters.tsx';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Entry({ entry }: { entry: AuditEntry }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <time dateTime={entry.at}>{when.format(new Date(entry.at))}</time>
        <span>
          <strong>
            <ServerText>{actorName(entry)}</ServerText>
          </strong>{' '}
          <ServerText>{entry.summary}</ServerText>
        </span>
        <small>{WAY_NAMES[entry.via] ?? entry.via}</small>
      </summary>
      {isOpen && <EntryFacts entry={entry} />}
    </details>
  );
}

interface Props {
  selection: AuditSelection;
  onClear: () => void;
}

export function Entries({ selection, onClear }: Props): ReactNode {
  const log = useLog('audit', fullAuditPage, selection);
  const clear = (
    <Button variant="default" onClick={onClear}>
      Clear filters
    </Button>
  );
  return (
    <Loaded read={log}>
      {(pages) =>
        pages[0]?.entries.length === 0 ? (
          <EmptyState icon={ScrollText} title="No entries match" action={clear}>
            Who takes a whole username. Search takes any part of one.
          </EmptyState>
        ) : (
          <div className="pane audit-entries">
            <ol aria-label="Entries">
              {pages
                .flatMap(({ entries }) => entries)
                .map((entry) => (
                  <li key={entry.sequence}>
                    <Entry entry={entry} />
                  </li>
                ))}
            </ol>
            <ShowOlder log={log} noun="entries" />
          </div>
        )
      }
    </Loaded>
  );
}
