import { Button, Group, Loader, Text } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { call, refresh, useChange } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { VaultLocked } from '../../vault/VaultLocked.tsx';
import { hasFailed, HealthStatus } from '../ConnectionStatus.tsx';
import { placeOf, type SectionProps } from './section.ts';

/** The service decides whether a check is due. It never starts a program for this. */
function useRecheck({ scope: { brain, personal }, connection: { id } }: SectionProps): void {
  useEffect(() => {
    async function recheck(): Promise<void> {
      const { probed } = await call('connection.opened', { brain, personal, connection: id });
      if (probed) await refresh();
    }
    // Nobody asked for it, and the time of the last check stays true if it fails.
    recheck().catch(() => undefined);
  }, [brain, personal, id]);
}

export function Health(props: SectionProps): ReactNode {
  const { connection, canChange } = props;
  const { checkedAt, cause } = connection.health;
  const test = useChange('connection.test');
  const isProgram = connection.transport === 'stdio';
  useRecheck(props);

  function runTest(): void {
    if (!test.pending) void test.run(placeOf(props));
  }

  return (
    <Section title="Health">
      <div className="rows">
        <Group justify="space-between" wrap="nowrap">
          <div className="connection-fact" role="status">
            {test.pending ? (
              <>
                <Loader size={13} color="gray" />
                {isProgram ? 'Starting the program' : 'Contacting the server'} to list its tools…
              </>
            ) : (
              <>
                <HealthStatus connection={connection} />
                {checkedAt && (
                  <Text span size="xs" c="dimmed">
                    Checked <RelativeTime at={checkedAt} />
                  </Text>
                )}
              </>
            )}
          </div>
          {canChange && (
            <Button
              variant="default"
              flex="none"
              title="Lists the tools, and calls none"
              aria-busy={test.pending}
              onClick={runTest}
            >
              Test connection
            </Button>
          )}
        </Group>
        {hasFailed(connection.health) && !test.pending && (
          <div>
            <ServerText>{cause ?? 'An admin of this Brain can see the cause.'}</ServerText>
          </div>
        )}
      </div>
      {isRefusal(test.error, 'locked') ? (
        <VaultLocked onUnlocked={runTest} />
      ) : (
        <ErrorNotice error={test.error} />
      )}
    </Section>
  );
}
