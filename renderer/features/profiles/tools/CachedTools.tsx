import { ActionIcon, Group, Text } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ToolList } from '#renderer/ui/ToolList.tsx';
import type { Unavailability } from '#shared/contract/connections.ts';
import type { DiscoveryPage } from '#shared/contract/discovery.ts';
import type { Named } from '#shared/contract/fields.ts';
import { LIMITS } from '#shared/limits.ts';
import { count } from '#shared/words.ts';

const REASONS: Record<Unavailability, string> = {
  connection_disabled: 'the connection is disabled. Whoever edits it can enable it.',
  definition_disabled: 'its connector is disabled. The installation owner can register it again.',
  settings_invalid: 'its settings no longer fit its connector. Whoever edits it can fix them.',
};

interface PagerProps {
  offset: number;
  page: DiscoveryPage | undefined;
  onMove: (offset: number) => void;
}

/** Its buttons are never `disabled`, which would drop the keyboard's focus between pages. */
function Pager({ offset, page, onMove }: PagerProps): ReactNode {
  const step = (label: string, icon: ReactNode, to: number | null): ReactNode => (
    <ActionIcon
      variant="default"
      aria-label={label}
      aria-disabled={to === null}
      data-disabled={to === null || undefined}
      onClick={() => to !== null && onMove(to)}
    >
      {icon}
    </ActionIcon>
  );
  return (
    <Group gap={6} wrap="nowrap">
      <Text c="dimmed" mr={4} aria-live="polite" style={{ whiteSpace: 'nowrap' }}>
        {page &&
          page.total > 0 &&
          `${offset + 1}–${offset + page.tools.length} of ${count(page.total, 'tool')}`}
      </Text>
      {step(
        'Previous page',
        <ChevronLeft size={14} />,
        offset > 0 ? offset - LIMITS.descriptorsPerPage : null,
      )}
      {step('Next page', <ChevronRight size={14} />, page?.nextOffset ?? null)}
    </Group>
  );
}

function LeftOut({ unavailable }: Pick<DiscoveryPage, 'unavailable'>): ReactNode {
  if (unavailable.length === 0) return null;
  return (
    <Notice tone="warning" title={`${count(unavailable.length, 'connection')} left out`}>
      <ul>
        {unavailable.map(({ connection, reason }) => (
          <li key={connection.id}>
            {connection.name}: {REASONS[reason]}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

interface Props {
  profile: string;
  environment: Named | null;
}

export function CachedTools({ profile, environment }: Props): ReactNode {
  const [offset, setOffset] = useState(0);
  const read = useRead('tools.inspect', {
    brain: useBrain().id,
    profile,
    environment: environment?.id,
    offset,
  });
  // The profile shrank under the open page.
  if (offset > 0 && read.data?.tools.length === 0) setOffset(0);
  return (
    <Section
      title="Cached tools"
      description="What your devices discover. No server is started or contacted."
      actions={<Pager offset={offset} page={read.data} onMove={setOffset} />}
    >
      <Loaded read={read}>
        {({ tools, unavailable }) => (
          <>
            <LeftOut unavailable={unavailable} />
            <ToolList
              key={offset}
              tools={tools}
              aside={({ connection }) => (
                <Text size="xs" c="dimmed" flex="none" maw="9rem" truncate>
                  {connection.name}
                </Text>
              )}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
