import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { useBrain } from '#renderer/app/viewer.ts';
import { Charts } from './Charts.tsx';
import { Entries } from './Entries.tsx';
import { Filters, NO_FILTERS, selectionOf } from './Filters.tsx';

export function Calls(): ReactNode {
  const brain = useBrain().id;
  const [filters, setFilters] = useState(NO_FILTERS);
  const [settled] = useDebouncedValue(filters, 250);
  const selection = selectionOf(settled);
  const isFiltered = Object.values(selection).some(Boolean);
  return (
    <div className="pane activity-calls">
      <Charts brain={brain} person={selection.person} connection={selection.connection} />
      <Filters values={filters} onChange={setFilters} />
      <Entries
        selection={{ ...selection, brain }}
        onClear={isFiltered ? () => setFilters(NO_FILTERS) : undefined}
      />
    </div>
  );
}
