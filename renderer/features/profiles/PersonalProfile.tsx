import { Anchor, Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import { UseInHost } from '../devices/UseInHost.tsx';
import { HeldConnections } from './HeldConnections.tsx';
import { CachedTools } from './tools/CachedTools.tsx';

const SUBJECT = { id: PERSONAL_PROFILE, name: PERSONAL_PROFILE };

export function PersonalProfile(): ReactNode {
  const brain = useBrain();
  const own = useRead('connection.list', { brain: brain.id, personal: true });
  const empty = (
    <>
      You have no personal connections.{' '}
      <Anchor href={link('connections', null, { scope: 'personal' })} underline="always">
        Add one
      </Anchor>
    </>
  );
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
            {connections.length > 0 && <UseInHost kind="profile" subject={SUBJECT} />}
            <Section title="Connections">
              <HeldConnections connections={connections} empty={empty} />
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
