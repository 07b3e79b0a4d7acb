import { Button, SegmentedControl } from '@mantine/core';
import { Settings2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { go, useRoute } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Page } from '#renderer/ui/Page.tsx';
import { retentionText } from '#shared/activity.ts';
import { Calls } from './Calls.tsx';
import { Playground } from './playground/Playground.tsx';
import { Servers } from './Servers.tsx';
import { SettingsDialog } from './SettingsDialog.tsx';
import './activity.css';

const VIEWS = [
  { value: 'calls', label: 'Calls' },
  { value: 'servers', label: 'Servers' },
  { value: 'playground', label: 'Playground' },
] as const;

export function ActivityPage(): ReactNode {
  const { account, brain } = useViewer();
  const { params } = useRoute();
  const { data: settings } = useRead('activity.settings', {});
  const [isEditing, setEditing] = useState(false);
  const view = VIEWS.find(({ value }) => value === params.get('view'))?.value ?? 'calls';

  const descriptions = {
    calls: settings && retentionText(settings),
    servers: settings && `A server stops after ${settings.idleMinutes} min without a call.`,
    playground: 'Call a tool as a host would. The call is real.',
  };
  const controls = (
    <SegmentedControl
      aria-label="View"
      flex="none"
      data={[...VIEWS]}
      value={view}
      onChange={(next) => go('activity', null, { view: next })}
    />
  );
  const actions = account.isOwner && view !== 'playground' && (
    <Button
      variant="default"
      leftSection={<Settings2 size={14} />}
      onClick={() => setEditing(true)}
    >
      Limits
    </Button>
  );
  return (
    <Page title="Activity" description={descriptions[view]} controls={controls} actions={actions}>
      {view === 'calls' && <Calls key={brain?.id} />}
      {view === 'servers' && <Servers />}
      {view === 'playground' && <Playground key={brain?.id} />}
      {isEditing && settings && (
        <SettingsDialog saved={settings} onClose={() => setEditing(false)} />
      )}
    </Page>
  );
}
