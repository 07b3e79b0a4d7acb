import { Button, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useChange, useRead } from '#renderer/app/queries.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { SettingsDialog } from './SettingsDialog.tsx';
import { useMirror } from './useMirror.ts';

function MirrorSection(): ReactNode {
  const sync = useChange('registry.sync');
  const { data: mirror, error } = useMirror(sync.pending);
  const isSyncing = sync.pending || mirror?.syncing;
  return (
    <Section
      title="Mirror"
      description="The first search downloads the public list. A later one updates it, at most hourly."
      actions={
        <Button variant="default" loading={isSyncing} onClick={() => sync.run({})}>
          Sync now
        </Button>
      }
    >
      <Stack gap="sm">
        <ErrorNotice error={error ?? sync.error} />
        {mirror?.failure && <Notice tone="warning">{mirror.failure}</Notice>}
        {mirror && (
          <Properties>
            <Property label="Servers">{mirror.entries.toLocaleString()}</Property>
            <Property label="Last synced">
              {mirror.syncedAt ? <RelativeTime at={mirror.syncedAt} /> : 'Never'}
            </Property>
            {mirror.skipped > 0 && <Property label="Unreadable rows">{mirror.skipped}</Property>}
          </Properties>
        )}
      </Stack>
    </Section>
  );
}

export function RegistryPanel(): ReactNode {
  const read = useRead('registry.settings', {});
  const [isEditing, setEditing] = useState(false);
  return (
    <Loaded read={read}>
      {(settings) => (
        <>
          <Section
            title="Source"
            actions={
              <Button variant="default" onClick={() => setEditing(true)}>
                Edit
              </Button>
            }
          >
            <Properties>
              <Property label="Registry">{settings.url}</Property>
              <Property label="Index">
                {settings.meilisearch ? `Meilisearch at ${settings.meilisearch.url}` : 'Built in'}
              </Property>
            </Properties>
          </Section>
          <MirrorSection />
          {isEditing && <SettingsDialog settings={settings} onClose={() => setEditing(false)} />}
        </>
      )}
    </Loaded>
  );
}
