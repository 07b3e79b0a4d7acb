import { Button, Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { toastError } from '#renderer/ui/toast.ts';

function setPaused(paused: boolean): void {
  change('calls.pause', { paused }).catch(toastError);
}

export function PauseSwitch(): ReactNode {
  const { account } = useViewer();
  const { data } = useRead('calls.state', {});
  if (!account.isOwner || !data) return null;
  return (
    <Switch
      label="Pause all calls"
      labelPosition="left"
      checked={data.paused !== null}
      onChange={(event) => setPaused(event.target.checked)}
    />
  );
}

/** Stands above every page. */
export function PausedBanner(): ReactNode {
  const { account, owner } = useViewer();
  const paused = useRead('calls.state', {}).data?.paused;
  if (!paused) return null;
  const resume = (
    <Button variant="default" onClick={() => setPaused(false)}>
      Resume calls
    </Button>
  );
  return (
    <div className="shell-banner">
      <Notice tone="warning" title="All calls are paused" action={account.isOwner && resume}>
        <span>
          {paused.by} paused them <RelativeTime at={paused.since} />. Every call is refused until{' '}
          {account.isOwner ? 'you resume' : `${owner} resumes`} them.
        </span>
      </Notice>
    </div>
  );
}
