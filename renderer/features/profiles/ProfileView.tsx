import { Badge, Button, Stack, Tabs } from '@mantine/core';
import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { ConnectButton } from '../hosts/ConnectButton.tsx';
import { EditProfileDialog } from './editor/EditProfileDialog.tsx';
import { Grants } from './grants/Grants.tsx';
import { HeldConnections } from './HeldConnections.tsx';
import { MissingUse } from './MissingUse.tsx';
import { OwnRights } from './OwnRights.tsx';
import { CachedTools } from './tools/CachedTools.tsx';

interface Props {
  profile: ProfileDetail;
}

/** Mounted only while the caller has Manage, so losing it closes the dialogs for good. */
function ManagerActions({ profile }: Props): ReactNode {
  const brain = useBrain();
  const { isAdmin } = useViewer();
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const close = (): void => setDialog(null);

  async function remove(): Promise<void> {
    await change('profile.remove', { brain: brain.id, profile: profile.id });
    go('profiles');
  }

  return (
    <>
      <Button
        variant="default"
        leftSection={<Pencil size={14} />}
        onClick={() => setDialog('edit')}
      >
        Edit
      </Button>
      {isAdmin && (
        <Button
          variant="default"
          leftSection={<Trash2 size={14} />}
          onClick={() => setDialog('remove')}
        >
          Delete
        </Button>
      )}
      {dialog === 'edit' && <EditProfileDialog profile={profile} onClose={close} />}
      {dialog === 'remove' && isAdmin && (
        <ConfirmDialog
          title={`Delete ${profile.name}?`}
          confirmLabel="Delete"
          onConfirm={remove}
          onClose={close}
        >
          Its grants end, and devices lose its tools at once. Its connections are kept.
        </ConfirmDialog>
      )}
    </>
  );
}

function Profile({ profile }: Props): ReactNode {
  const { archived } = useBrain();
  const { account } = useViewer();
  const { rights, environment } = profile;
  const contents = `${count(profile.toolCount, 'tool')} from ${count(profile.connectionCount, 'connection')} · about ${count(profile.tokenEstimate, 'token')}`;
  const status = (
    <>
      <Badge>{environment?.name ?? 'Brain-wide'}</Badge>
      {!profile.enabled && <Status>Disabled</Status>}
    </>
  );
  return (
    <>
      <DetailHeader
        title={profile.name}
        subtitle={profile.description || contents}
        status={status}
        actions={rights.manage && !archived && <ManagerActions profile={profile} />}
      />
      {!rights.use && <MissingUse profile={profile} />}
      <Tabs defaultValue="overview" keepMounted={false}>
        <Tabs.List mb="lg">
          <Tabs.Tab value="overview">Overview</Tabs.Tab>
          <Tabs.Tab value="tools">Inspect cached tools</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="overview">
          <Stack gap="xl">
            <OwnRights sources={profile.sources} />
            <Section title="Connections">
              <HeldConnections
                connections={profile.connections}
                empty="None yet. Anyone with Manage can add them with Edit."
              />
            </Section>
            {rights.use && account.isOwner && !archived && (
              <Section
                title="Use it"
                description="A host gets a device that reaches only this tool group."
                actions={<ConnectButton kind="profile" subject={profile} />}
              >
                {null}
              </Section>
            )}
            {rights.share && <Grants profile={profile} />}
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="tools">
          {rights.use ? (
            <CachedTools profile={profile.id} environment={environment} />
          ) : (
            <Section title="Cached tools" description="Only someone with Use can see them.">
              {null}
            </Section>
          )}
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

export function ProfileView({ id }: { id: string }): ReactNode {
  const read = useRead('profile.get', { brain: useBrain().id, profile: id });
  return <Loaded read={read}>{(profile) => <Profile profile={profile} />}</Loaded>;
}
