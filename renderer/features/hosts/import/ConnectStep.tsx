import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import { count } from '#renderer/ui/words.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';

interface Props {
  profile: ProfileDetail;
  onBack: () => void;
  onDone: () => void;
}

export function ConnectStep({ profile, onBack, onDone }: Props): ReactNode {
  return (
    <Stack>
      <Notice tone="good" title={`${profile.name} has ${count(profile.toolCount, 'tool')}`}>
        A host’s file keeps its keys in plain text until that host is connected.
      </Notice>
      <Group justify="space-between">
        <Button variant="default" onClick={onBack}>
          Back
        </Button>
        <Button component="a" href={link('hosts')} onClick={onDone}>
          Connect a host
        </Button>
      </Group>
    </Stack>
  );
}
