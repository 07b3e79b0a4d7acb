import { Badge, Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import { HeldConnections } from './HeldConnections.tsx';
import { CachedTools } from './tools/CachedTools.tsx';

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

export function PersonalProfile(): ReactNode {
  const brain = useBrain();
  const own = useRead('connection.list', { brain: brain.id, personal: true });
  return (
    <>
      <DetailHeader
        title={PERSONAL_PROFILE}
        status={<Badge>Only you</Badge>}
        subtitle="Always holds your personal connections, in every Brain. It cannot be shared."
      />
      <Loaded read={own}>
        {({ connections }) => (
          <>
            <Section title="Connections">
              <HeldConnections
                connections={connections}
                empty="You have no personal connections. Add one under Connections, on the Personal side."
              />
            </Section>
            {connections.length > 0 && (
              <CachedTools profile={PERSONAL_PROFILE} environment={null} />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
