import { Stack, Switch, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange, useRead } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';

export function PolicyPanel(): ReactNode {
  const policy = useRead('policy.get', {});
  const set = useChange('policy.set');
  return (
    <Loaded read={policy}>
      {({ selfService }) => (
        <Section title="Self-service">
          <Stack gap="sm">
            <Switch
              label="Let others add remote servers"
              description="Admins add them to their Brain, and anyone as a personal connection. Switching this off keeps those that were added."
              checked={selfService}
              onChange={(event) => set.run({ selfService: event.target.checked })}
            />
            <ErrorNotice error={set.error} />
            <Text c="dimmed" size="xs">
              Either way, only you approve programs, or reach loopback, private and link-local
              addresses.
            </Text>
          </Stack>
        </Section>
      )}
    </Loaded>
  );
}
