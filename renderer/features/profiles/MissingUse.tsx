import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { grantUse } from './grants/grant-use.ts';

export function MissingUse({ profile }: { profile: ProfileDetail }): ReactNode {
  const brain = useBrain();
  const { account } = useViewer();
  const grant = useAction(() => grantUse(brain.id, profile.id, account.username));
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
