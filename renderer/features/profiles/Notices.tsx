import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '#renderer/app/queries.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { grantUse } from './grants/grant-use.ts';

export function NoProfilesNotice({ onCreate }: { onCreate: (() => void) | null }): ReactNode {
  if (!onCreate) {
    return (
      <Notice title="No tool group is shared with you">
        Ask an admin of this Brain to grant you Use on one.
      </Notice>
    );
  }
  return (
    <Notice
      title="This Brain has no tool groups yet"
      action={
        <Button variant="default" onClick={onCreate}>
          Create the first
        </Button>
      }
    >
      Devices reach a Brain’s connections only through a tool group.
    </Notice>
  );
}

export function DisabledNotice({ profile }: { profile: ProfileDetail }): ReactNode {
  const brain = useBrain();
  const update = useChange('profile.update');
  const { id, revision, rights } = profile;
  const mayEnable = rights.manage && !brain.archived;
  const button = (
    <Button
      variant="default"
      loading={update.pending}
      onClick={() => update.run({ brain: brain.id, profile: id, revision, enabled: true })}
    >
      Enable
    </Button>
  );
  return (
    <>
      <Notice tone="warning" title="This tool group is disabled" action={mayEnable && button}>
        Nobody can discover or call its tools.
        {!mayEnable && ' Anyone with Manage can enable it.'}
      </Notice>
      <ErrorNotice error={update.error} />
    </>
  );
}

export function MissingUseNotice({ profile }: { profile: ProfileDetail }): ReactNode {
  const brain = useBrain();
  const { account } = useViewer();
  const grant = useAction(() =>
    grantUse(brain.id, profile.id, { kind: 'user', name: account.username }),
  );
  const mayGrant = profile.rights.share && !brain.archived;
  const button = (
    <Button variant="default" loading={grant.pending} onClick={() => grant.run()}>
      Grant me Use
    </Button>
  );
  return (
    <>
      <Notice title="You cannot use these tools" action={mayGrant && button}>
        {mayGrant
          ? 'Nobody inherits Use, not even an admin.'
          : 'Ask an admin, or anyone with Share, to grant you Use.'}
      </Notice>
      <ErrorNotice error={grant.error} />
    </>
  );
}
