import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { link, useRoute } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { ListDetail, type Row } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { ProfileSummary } from '#shared/contract/profiles.ts';
import { CreateProfileDialog } from './editor/CreateProfileDialog.tsx';
import { NoProfilesNotice } from './Notices.tsx';
import { PersonalProfile } from './PersonalProfile.tsx';
import { ProfileView } from './ProfileView.tsx';
import { describeSize } from './size.ts';

/** `#/profiles/new:CONNECTION_ID` opens the form with that connection ticked. */
const NEW_WITH = 'new:';

type Entry = ProfileSummary | typeof PERSONAL_PROFILE;

function rowOf(entry: Entry): Row {
  if (entry === PERSONAL_PROFILE) {
    return { id: entry, title: entry, subtitle: 'Your own connections' };
  }
  const { id, name, environment, enabled, rights } = entry;
  const size = describeSize(entry);
  const obstacle = enabled ? !rights.use && 'No Use' : 'Disabled';
  return {
    id,
    title: name,
    subtitle: environment ? `${environment.name} · ${size}` : size,
    trailing: obstacle && <Status>{obstacle}</Status>,
  };
}

export function ProfilesPage(): ReactNode {
  const brain = useBrain();
  const { isAdmin } = useViewer();
  const { item } = useRoute();
  const list = useRead('profile.list', { brain: brain.id });
  const [isCreating, setCreating] = useState(false);
  const mayCreate = isAdmin && !brain.archived;
  const connectionId = item?.startsWith(NEW_WITH) ? item.slice(NEW_WITH.length) : null;
  useIntent('createProfile', () => setCreating(mayCreate));

  function closeForm(): void {
    setCreating(false);
    // After a creation, the address names the new profile already.
    if (location.hash.startsWith(link('profiles', 'new'))) location.replace(link('profiles'));
  }

  const createButton = (
    <Button leftSection={<Plus size={14} />} onClick={() => setCreating(true)}>
      New tool group
    </Button>
  );

  return (
    <Page
      title="Tool groups"
      description="Sets of connections to grant, also called profiles"
      actions={mayCreate && createButton}
    >
      <Loaded read={list}>
        {({ profiles }) => (
          <>
            <ListDetail<Entry>
              label="Tool groups"
              items={[...profiles, PERSONAL_PROFILE]}
              row={rowOf}
              selected={connectionId === null ? item : null}
              href={(id) => link('profiles', id)}
              empty={null}
            >
              {(entry) =>
                entry === PERSONAL_PROFILE ? (
                  <>
                    {profiles.length === 0 && (
                      <NoProfilesNotice onCreate={mayCreate ? () => setCreating(true) : null} />
                    )}
                    <PersonalProfile />
                  </>
                ) : (
                  <ProfileView id={entry.id} />
                )
              }
            </ListDetail>
            {mayCreate && (isCreating || connectionId !== null) && (
              <CreateProfileDialog connectionId={connectionId} onClose={closeForm} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
