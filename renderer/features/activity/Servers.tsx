import { Button, Text } from '@mantine/core';
import { Server } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { go, link, useRoute } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { DetailHeader, Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { ListDetail } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { ServerSummary } from '#shared/contract/activity.ts';
import { count } from '#shared/words.ts';
import { TryATool } from './TryATool.tsx';

const VIEW = { view: 'servers' };
const REREAD_MS = 3000;
const STATES = {
  starting: <Status tone="neutral">Starting</Status>,
  running: <Status tone="good">Running</Status>,
  failed: <Status tone="bad">Failed</Status>,
};

/** Output and calls in flight change without the service announcing it. */
function useRereading(reload: () => void): void {
  const reread = useEffectEvent(reload);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reread(), REREAD_MS);
    return () => clearInterval(timer);
  }, []);
}

function Output({ server }: { server: ServerSummary }): ReactNode {
  const read = useRead('activity.output', { brain: useBrain().id, server: server.id });
  useRereading(read.reload);
  if (!read.data) return <ErrorNotice error={read.error} />;
  const { stderr, lastFailure } = read.data;
  return (
    <>
      {server.pid !== null && (
        <Section title="Stderr" description="The end of it, with known secrets removed.">
          {stderr ? <CodeBlock label="stderr">{stderr}</CodeBlock> : <Text>Nothing so far.</Text>}
        </Section>
      )}
      {lastFailure && (
        <Section title="Last failure" description={<RelativeTime at={lastFailure.at} />}>
          <CodeBlock label="failure">{lastFailure.message}</CodeBlock>
          {!lastFailure.message.includes(lastFailure.stderr) && (
            <CodeBlock label="stderr before the failure">{lastFailure.stderr}</CodeBlock>
          )}
        </Section>
      )}
    </>
  );
}

function ServerDetail({ server }: { server: ServerSummary }): ReactNode {
  const brain = useBrain();
  const [isConfirming, setConfirming] = useState(false);
  const { connection, principal, state, pid, startedAt, retryAt, inFlight } = server;

  async function stop(): Promise<void> {
    await change('activity.stop', { brain: brain.id, server: server.id });
    go('activity', null, VIEW);
  }
  const stopping = useAction(stop);
  const action = (
    <Button
      variant="default"
      loading={stopping.pending}
      onClick={() => (inFlight > 0 ? setConfirming(true) : void stopping.run())}
    >
      {state === 'failed' ? 'Clear' : 'Stop'}
    </Button>
  );
  return (
    <>
      <DetailHeader
        title={connection.name}
        subtitle={server.personal ? 'Your personal connection' : `For ${principal.name} alone`}
        status={STATES[state]}
        actions={action}
      />
      <ErrorNotice error={stopping.error} />
      <Properties>
        {startedAt && (
          <Property label="Started">
            <RelativeTime at={startedAt} />
          </Property>
        )}
        {state === 'failed' && (
          <Property label="Starts again">
            With the next call{retryAt && ` after ${new Date(retryAt).toLocaleTimeString()}`}
          </Property>
        )}
        <Property label="Last used">
          <RelativeTime at={server.lastUsedAt} />
        </Property>
        <Property label="Calls">
          {server.calls.toLocaleString('en')}, with {inFlight} in flight
        </Property>
        {pid !== null && <Property label="Process">{pid}</Property>}
      </Properties>
      {server.mayReadOutput ? (
        <Output server={server} />
      ) : (
        <Text c="dimmed">Only an admin of the Brain can read this server’s output.</Text>
      )}
      {isConfirming && (
        <ConfirmDialog
          title={`Stop ${connection.name}?`}
          confirmLabel="Stop"
          onConfirm={stop}
          onClose={() => setConfirming(false)}
        >
          This cuts off {count(inFlight, 'call')} in flight, with an unknown outcome.
        </ConfirmDialog>
      )}
    </>
  );
}

export function Servers(): ReactNode {
  const read = useRead('activity.servers', { brain: useBrain().id });
  const { item } = useRoute();
  useRereading(read.reload);
  return (
    <Loaded read={read}>
      {({ servers }) => (
        <ListDetail
          label="Servers"
          items={servers}
          row={({ id, connection, principal, personal, state }) => ({
            id,
            title: connection.name,
            subtitle: personal ? 'Personal' : `For ${principal.name}`,
            trailing: STATES[state],
          })}
          selected={item}
          href={(id) => link('activity', id, VIEW)}
          empty={
            <EmptyState icon={Server} title="No server is running" action={<TryATool />}>
              A server starts with the first call to one of its tools.
            </EmptyState>
          }
        >
          {(server) => <ServerDetail server={server} />}
        </ListDetail>
      )}
    </Loaded>
  );
}
