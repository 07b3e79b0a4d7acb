import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '#renderer/ui/Notice.tsx';
import { useMissingSecrets } from '../credentials/secrets.ts';
import { newProfileLink } from '../scope.ts';
import type { SectionProps } from './section.ts';

/** Leads on from a connection that nothing holds yet, once nothing else needs attention. */
export function NextStep(props: SectionProps): ReactNode {
  const { id, personal, profiles, agents, unavailable, health } = props.connection;
  const missing = useMissingSecrets(props);
  const isHeld = personal || profiles.length > 0 || agents.length > 0;
  const isReady = !unavailable && missing?.length === 0 && ['ok', 'unknown'].includes(health.state);
  if (!props.canChange || isHeld || !isReady) return null;
  return (
    <Notice
      title="Next, put it in a tool group"
      action={
        <Button component="a" variant="default" href={newProfileLink(id)}>
          Create a group
        </Button>
      }
    >
      That is how a host gets its tools.
    </Notice>
  );
}
