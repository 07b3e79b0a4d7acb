import { Group, Paper, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Section } from '#renderer/ui/Detail.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { type Right, RIGHTS, type RightsSource } from '#shared/contract/grants.ts';
import { originText, RIGHT_NAMES } from '#shared/rights.ts';
import { RIGHT_HINTS } from './rights.ts';

function RightCard({ right, sources }: { right: Right; sources: RightsSource[] }): ReactNode {
  return (
    <Paper withBorder p="sm" bg="transparent" role="group" aria-label={RIGHT_NAMES[right]}>
      <Group justify="space-between" gap={4}>
        <Text fw={600}>{RIGHT_NAMES[right]}</Text>
        {sources.length > 0 ? <Status tone="good">Held</Status> : <Status>Not held</Status>}
      </Group>
      <Text size="xs" c="dimmed" mb={4}>
        {RIGHT_HINTS[right]}
      </Text>
      {sources.map((source) => (
        <Text key={originText(source)} size="xs">
          From {originText(source)}
          {source.expiresAt && (
            <>
              , ending <RelativeTime at={source.expiresAt} />
            </>
          )}
        </Text>
      ))}
    </Paper>
  );
}

export function OwnRights({ sources }: { sources: RightsSource[] }): ReactNode {
  return (
    <Section title="Your rights">
      <SimpleGrid type="container" cols={{ base: 1, '440px': 3 }} spacing="xs">
        {RIGHTS.map((right) => (
          <RightCard
            key={right}
            right={right}
            sources={sources.filter(({ rights }) => rights[right])}
          />
        ))}
      </SimpleGrid>
    </Section>
  );
}
