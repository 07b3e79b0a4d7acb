import { Button } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Activity } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { durationText, fullCallPage, lostText } from '#shared/activity.ts';
import type { CallEntry, CallSelection } from '#shared/contract/activity.ts';
import { EntryDialog } from './EntryDialog.tsx';
import { DECISION_NAMES, OUTCOME_LABELS } from './labels.ts';

const PAGE = 50;
const HEADINGS = ['Time', 'Tool', 'Connection', 'Person', 'Device', 'Decision', 'Outcome', 'Took'];
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'medium' });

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
  selection: CallSelection;
  /** Left out where no filter is set. */
  onClear?: () => void;
}

function NoCalls({ onClear }: Pick<Props, 'onClear'>): ReactNode {
  if (onClear) {
    const clear = (
      <Button variant="default" onClick={onClear}>
        Clear filters
      </Button>
    );
    return (
      <EmptyState icon={Activity} title="No calls match" action={clear}>
        Connection and Person take whole names.
      </EmptyState>
    );
  }
  const tryOne = (
    <Button component="a" href={link('activity', null, { view: 'playground' })}>
      Try a tool
    </Button>
  );
  return (
    <EmptyState icon={Activity} title="No calls yet" action={tryOne}>
      Each call appears here, whether it comes from a host, the CLI or the playground.
    </EmptyState>
  );
}

export function Entries({ selection, onClear }: Props): ReactNode {
  const [opened, setOpened] = useState<number | null>(null);
  const query = useInfiniteQuery({
    queryKey: ['activity.log', 'pages', selection],
    queryFn: ({ pageParam: before, signal }) =>
      fullCallPage(call, { ...selection, before }, PAGE, signal),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ next }) => next,
  });
  const data = query.data?.pages.flatMap(({ entries }) => entries);
  const lost = query.data?.pages[0]?.lost ?? 0;
  const read = { data, lastData: data, error: query.error, reload: () => void query.refetch() };
  return (
    <Loaded read={read}>
      {(entries) => (
        <>
          {lost > 0 && <Notice tone="warning">{lostText(lost)}</Notice>}
          {entries.length === 0 ? (
            <NoCalls onClear={onClear} />
          ) : (
            <table className="activity-entries" aria-label="Calls">
              <thead>
                <tr>
                  {HEADINGS.map((heading) => (
                    <th key={heading}>{heading}</th>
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
          {query.hasNextPage && (
            <div>
              <Button
                variant="default"
                m="md"
                loading={query.isFetchingNextPage}
                onClick={() => void query.fetchNextPage()}
              >
                Show older calls
              </Button>
            </div>
          )}
          {opened !== null && <EntryDialog id={opened} onClose={() => setOpened(null)} />}
        </>
      )}
    </Loaded>
  );
}
