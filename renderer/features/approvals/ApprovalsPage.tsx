import { Button, Text } from '@mantine/core';
import { Inbox, TimerOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link, useRoute } from '#renderer/app/route.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { ListDetail } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import type { Approval } from '#shared/contract/calls.ts';
import { ApprovalDetail } from './ApprovalDetail.tsx';
import { PauseSwitch } from './Pause.tsx';
import { TimeLeft } from './TimeLeft.tsx';

export function ApprovalsPage(): ReactNode {
  const list = useRead('approval.list', {});
  return (
    <Page title="Approvals" description="Calls that wait for you" actions={<PauseSwitch />}>
      <Loaded read={list}>
        {({ approvals }) => (approvals.length > 0 ? <Queue approvals={approvals} /> : <Empty />)}
      </Loaded>
    </Page>
  );
}

function Empty(): ReactNode {
  const { item } = useRoute();
  useEffect(() => {
    if (item) location.replace(link('approvals'));
  }, [item]);
  return (
    <EmptyState
      icon={Inbox}
      title="No call is waiting"
      action={
        <Button component="a" variant="default" href={link('connections')}>
          Go to connections
        </Button>
      }
    >
      When a connection’s approval policy says to ask, your calls to it wait here for up to five
      minutes.
    </EmptyState>
  );
}

/** The call that is being read is never swapped for another: only its reader moves on. */
function Queue({ approvals }: { approvals: Approval[] }): ReactNode {
  const { item } = useRoute();
  const oldest = approvals[0]?.id;
  const [opened, setOpened] = useState({ item, id: item ?? oldest });
  if (opened.item !== item) setOpened({ item, id: item ?? oldest });

  function moveOnFrom({ id }: Approval): void {
    const next = approvals.find((other) => other.id !== id);
    if (next) location.replace(link('approvals', next.id));
  }

  return (
    <ListDetail
      label="Waiting calls"
      items={approvals}
      row={({ id, tool, connection, actor, device, expiresAt }) => ({
        id,
        title: tool,
        subtitle: `${connection.name} · ${device?.name ?? actor}`,
        leading: <Monogram name={connection.name} />,
        footer: (
          <Text size="xs" c="dimmed">
            <TimeLeft until={expiresAt} />
          </Text>
        ),
      })}
      selected={approvals.some(({ id }) => id === item) ? item : null}
      href={(id) => link('approvals', id)}
      empty={null}
    >
      {(approval) =>
        approval.id === opened.id ? (
          <ApprovalDetail approval={approval} onDecided={() => moveOnFrom(approval)} />
        ) : (
          <NoLongerWaiting next={approval} />
        )
      }
    </ListDetail>
  );
}

function NoLongerWaiting({ next }: { next: Approval }): ReactNode {
  return (
    <EmptyState
      icon={TimerOff}
      title="That call is no longer waiting"
      action={
        <Button component="a" variant="default" href={link('approvals', next.id)}>
          Show the next call
        </Button>
      }
    >
      It was decided elsewhere or cancelled, or its time ran out.
    </EmptyState>
  );
}
