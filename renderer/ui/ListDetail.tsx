import { Anchor, Text } from '@mantine/core';
import { SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { EmptyState } from './EmptyState.tsx';
import { FilterInput } from './FilterInput.tsx';
import { Monogram } from './Monogram.tsx';

export interface Row {
  id: string;
  title: string;
  subtitle?: string;
  /** A third line, for states that would crowd the title. */
  footer?: ReactNode;
  /** A monogram of the title, if left out. */
  leading?: ReactNode;
  trailing?: ReactNode;
}

interface Props<T> {
  /** What is listed, in the plural: "Connections". */
  label: string;
  items: T[];
  row: (item: T) => Row;
  /** With null, the first item is shown. */
  selected: string | null;
  /** The address of an item or, for null, of the list. */
  href: (id: string | null) => string;
  empty: ReactNode;
  children: (item: T) => ReactNode;
}

function moveWithArrows(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const links = [...event.currentTarget.querySelectorAll('a')];
  const next = links[links.findIndex((link) => link === event.target) + step];
  if (!next) return;
  next.focus();
  location.replace(next.href);
}

/** The palette and links can select a row that is far down the list. */
function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

export function ListDetail<T>(props: Props<T>): ReactNode {
  const { label, items, row, selected, href, empty, children } = props;
  const [filter, setFilter] = useState('');
  const rows = items.map((item) => ({ ...row(item), item }));
  const [first] = rows;
  // The first item stays open when someone else adds one above it.
  const [firstSeen, setFirstSeen] = useState(first?.id);
  const fallback = rows.find(({ id }) => id === firstSeen) ?? first;
  if (fallback?.id !== firstSeen) setFirstSeen(fallback?.id);
  if (!first) return empty;

  const current = selected === null ? fallback : rows.find(({ id }) => id === selected);
  const wanted = filter.trim().toLowerCase();
  const shown = rows.filter(({ title, subtitle = '' }) =>
    `${title} ${subtitle}`.toLowerCase().includes(wanted),
  );
  const tabStop = shown.find((entry) => entry === current) ?? shown[0];

  return (
    <div className="split" data-selected={selected !== null || undefined}>
      <div className="split-list" onKeyDown={moveWithArrows}>
        <FilterInput
          size="xs"
          m={8}
          aria-label={`Filter ${label.toLowerCase()}`}
          placeholder="Filter"
          value={filter}
          onChange={setFilter}
        />
        <ul aria-label={label}>
          {shown.map((entry) => (
            <li key={entry.id}>
              <a
                className="split-row"
                ref={entry === current ? reveal : undefined}
                href={href(entry.id)}
                aria-current={entry === current || undefined}
                tabIndex={entry === tabStop ? 0 : -1}
              >
                {entry.leading ?? <Monogram name={entry.title} />}
                <div className="split-row-text">
                  <Text fw={500} truncate title={entry.title}>
                    {entry.title}
                  </Text>
                  <Text size="xs" c="dimmed" truncate>
                    {entry.subtitle}
                  </Text>
                  {entry.footer}
                </div>
                {entry.trailing}
              </a>
            </li>
          ))}
        </ul>
        {shown.length === 0 && (
          <Text c="dimmed" ta="center" p="md">
            Nothing matches the filter.
          </Text>
        )}
      </div>
      <section className="pane" aria-label="Details" tabIndex={0} key={current?.id}>
        <div className="pane-content">
          <Anchor className="split-back" href={href(null)}>
            ← {label}
          </Anchor>
          {current ? (
            children(current.item)
          ) : (
            <EmptyState icon={SearchX} title="This is no longer here">
              It was removed, or you no longer have access to it. Choose another from the list.
            </EmptyState>
          )}
        </div>
      </section>
    </div>
  );
}
