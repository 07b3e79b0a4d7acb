import { Button, Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Notice } from '#renderer/ui/Notice.tsx';
import { useSignInStatus } from '../../oauth/useSignInStatus.ts';
import { AddToProfile, useJoinableProfiles } from '../AddToProfile.tsx';
import { needsAttention } from '../ConnectionStatus.tsx';
import { useMissingSecrets } from '../credentials/secrets.ts';
import { newProfileLink } from '../scope.ts';
import type { SectionProps } from './section.ts';

/** Leads on from a connection that nothing holds yet, once nothing else needs attention. */
export function NextStep(props: SectionProps): ReactNode {
  const { scope, connection, canChange } = props;
  const { id, personal, profiles, agents, enabled, health } = connection;
  const missing = useMissingSecrets(props);
  const signIn = useSignInStatus(props);
  const canJoin = useJoinableProfiles(props).length > 0;
  const [isJoining, setJoining] = useState(false);

  const isHeld = personal || profiles.length > 0 || agents.length > 0;
  const awaitsSignIn = signIn?.declared && signIn.state === 'signed_out' && health.state !== 'ok';
  const isReady = enabled && !needsAttention(connection) && missing?.length === 0 && !awaitsSignIn;
  if (!canChange || isHeld || !isReady) return null;
  return (
    <>
      <Notice title="Next, put it in a tool group">
        That is how a host gets its tools.
        <Group gap="xs" mt="xs">
          {canJoin && (
            <Button variant="default" onClick={() => setJoining(true)}>
              Add to a group
            </Button>
          )}
          <Button component="a" variant="default" href={newProfileLink(id)}>
            Create a group
          </Button>
        </Group>
      </Notice>
      {isJoining && <AddToProfile {...{ scope, connection }} onClose={() => setJoining(false)} />}
    </>
  );
}
