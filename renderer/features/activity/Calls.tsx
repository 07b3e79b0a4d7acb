import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLog } from '#renderer/app/log.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { useFilters } from '#renderer/ui/useFilters.ts';
import { fullCallPage } from '#shared/activity.ts';
import { Charts } from './Charts.tsx';
import { Entries } from './Entries.tsx';
import { Filters, NO_FILTERS, selectionOf } from './Filters.tsx';
import { TryATool } from './TryATool.tsx';

export function Calls(): ReactNode {
  const brain = useBrain().id;
  const filters = useFilters(NO_FILTERS);
  const selection = selectionOf(filters.settled);
  const log = useLog('calls', fullCallPage, { ...selection, brain });
  const isFiltered = Object.values(selection).some(Boolean);
  const [newest] = log.data ?? [];

  if (!isFiltered && newest?.entries.length === 0 && newest.lost === 0) {
    return (
      <EmptyState icon={Activity} title="No calls yet" action={<TryATool />}>
        Each call appears here, whether it comes from a host, the CLI or the playground.
      </EmptyState>
    );
  }
  return (
    <div className="pane activity-calls">
      <Charts brain={brain} person={selection.person} connection={selection.connection} />
      <Filters filters={filters} />
      <Entries log={log} onClear={filters.clear} />
    </div>
  );
}
