import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { link, useRoute } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { ListDetail } from '#renderer/ui/ListDetail.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { panelsFor } from './panels.ts';

export function SettingsPage(): ReactNode {
  const viewer = useViewer();
  const { item } = useRoute();
  return (
    <Page title="Settings">
      <ListDetail
        label="Settings"
        items={panelsFor(viewer)}
        row={({ id, label, about, icon: Icon }) => ({
          id,
          title: label,
          subtitle: about,
          leading: <Icon size={16} aria-hidden />,
        })}
        selected={item}
        href={(id) => link('settings', id)}
        empty={null}
      >
        {({ label, content: Content }) => (
          <>
            <Title order={2}>{label}</Title>
            <Content />
          </>
        )}
      </ListDetail>
    </Page>
  );
}
