import { Badge, Stack, Tabs, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { DeleteButton } from '#renderer/ui/DeleteButton.tsx';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { EditButton } from '#renderer/ui/EditButton.tsx';
import { Description } from '#renderer/ui/Folded.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { UseInHost } from '../devices/UseInHost.tsx';
import { EditProfileDialog } from './editor/EditProfileDialog.tsx';
import { Grants } from './grants/Grants.tsx';
import { HeldConnections } from './HeldConnections.tsx';
import { DisabledNotice, MissingUseNotice } from './Notices.tsx';
import { OwnRights } from './OwnRights.tsx';
import { describeSize } from './size.ts';
import { CachedTools } from './tools/CachedTools.tsx';

interface Props {
  profile: ProfileDetail;
}

/** Mounted only while the caller has Manage, so losing it closes the dialogs for good. */
function ManagerActions({ profile }: Props): ReactNode {
  const brain = useBrain();
  const { isAdmin } = useViewer();

  async function remove(): Promise<void> {
    await change('profile.remove', { brain: brain.id, profile: profile.id });
    go('profiles');
  }

  return (
    <>
      <EditButton>{(close) => <EditProfileDialog profile={profile} onClose={close} />}</EditButton>
      {isAdmin && (
        <DeleteButton name={profile.name} onDelete={remove}>
          Its grants end, and devices lose its tools at once. Its connections are kept.
        </DeleteButton>
      )}
    </>
  );
}

function Overview({ profile }: Props): ReactNode {
  const { description, rights, enabled, sources, connections } = profile;
  return (
    <Stack gap="lg">
      <Description>{description}</Description>
      {rights.use && enabled && <UseInHost kind="profile" subject={profile} />}
      <OwnRights sources={sources} />
      <Section title="Connections">
        <HeldConnections
          connections={connections}
          empty={`None yet. ${rights.manage ? 'Add them with Edit.' : 'Anyone with Manage can add them.'}`}
        />
      </Section>
      {rights.share && <Grants profile={profile} />}
    </Stack>
  );
}

function Tools({ profile: { id, rights, enabled, environment } }: Props): ReactNode {
  if (!rights.use) return <Text c="dimmed">Only someone with Use can see them.</Text>;
  if (!enabled) return <Text c="dimmed">It offers none while it is disabled.</Text>;
  return <CachedTools profile={id} environment={environment} />;
}

function Profile({ profile }: Props): ReactNode {
  const { archived } = useBrain();
  const { name, rights, environment, enabled } = profile;
  return (
    <>
      <DetailHeader
        title={name}
        subtitle={describeSize(profile)}
        status={<Badge>{environment?.name ?? 'Brain-wide'}</Badge>}
        actions={rights.manage && !archived && <ManagerActions profile={profile} />}
      />
      {!enabled && <DisabledNotice profile={profile} />}
      {!rights.use && <MissingUseNotice profile={profile} />}
      <Tabs defaultValue="overview" keepMounted={false}>
        <Tabs.List mb="lg">
          <Tabs.Tab value="overview">Overview</Tabs.Tab>
          <Tabs.Tab value="tools">Inspect cached tools</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="overview">
          <Overview profile={profile} />
        </Tabs.Panel>
        <Tabs.Panel value="tools">
          <Tools profile={profile} />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

export function ProfileView({ id }: { id: string }): ReactNode {
  const read = useRead('profile.get', { brain: useBrain().id, profile: id });
  return <Loaded read={read}>{(profile) => <Profile profile={profile} />}</Loaded>;
}
