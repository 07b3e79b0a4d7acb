import { Button, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { PlannedServer } from '#shared/contract/host-import.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { count } from '#shared/words.ts';
import { ConnectHost } from '../ConnectHost.tsx';
import { StepActions } from './StepActions.tsx';

interface Props {
  profile: ProfileDetail;
  servers: PlannedServer[];
  onBack: () => void;
  onDone: () => void;
}

/** The files that were imported from, each with the entries that the profile now serves. */
function hostsOf(
  servers: PlannedServer[],
  { connections }: ProfileDetail,
): { file: string; replace: string[] }[] {
  const working = connections.filter(({ health }) => health.state === 'ok').map(({ slug }) => slug);
  const served = servers
    .filter(({ slug }) => working.includes(slug))
    .flatMap(({ origins }) => origins);
  const files = new Set(
    servers.flatMap(({ origins }) => origins.flatMap(({ path }) => path ?? [])),
  );
  return Array.from(files, (file) => ({
    file,
    replace: served.filter(({ path }) => path === file).map(({ entry }) => entry),
  }));
}

export function ConnectStep({ profile: saved, servers, onBack, onDone }: Props): ReactNode {
  // Tools may still be coming in.
  const profile = useRead('profile.get', { brain: useBrain().id, profile: saved.id }).data ?? saved;
  const [isConnected, setConnected] = useState(false);
  // A team's hosts are connected by hand, out of this page's sight.
  const isDone = isConnected || teamUrl !== null;
  return (
    <Stack>
      <Text c="dimmed">
        {profile.name} has {count(profile.toolCount, 'tool')}.{' '}
        {teamUrl
          ? 'Connect each host to it, then delete the imported entries from its file: they still hold their keys.'
          : 'Connect each host to it: until then, its file still holds its keys.'}
      </Text>
      {/* On this machine, each host's preview says so. */}
      {teamUrl && !profile.rights.use && (
        <Notice tone="warning">
          Your hosts get no tools until you have Use. Go back to grant it.
        </Notice>
      )}
      <ConnectHost
        offer={{ ...profile, kind: 'profile' }}
        hosts={hostsOf(servers, profile)}
        onConnected={() => setConnected(true)}
      />
      <StepActions>
        <Button variant="default" onClick={onBack}>
          Back
        </Button>
        <Button variant={isDone ? 'filled' : 'default'} onClick={onDone}>
          {isDone ? 'Done' : 'Connect later'}
        </Button>
      </StepActions>
    </Stack>
  );
}
