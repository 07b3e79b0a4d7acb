import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { Named } from '#shared/contract/fields.ts';
import type { Output } from '#shared/contract/index.ts';
import { type Offer, PERSONAL_OFFER } from '../hosts/offers.ts';
import { curlExample } from './example.ts';
import { HostCommand } from './HostCommand.tsx';
import { useVisibleProfiles } from './LimitField.tsx';

interface Props {
  device: Output<'device.create'>;
  socket: string;
}

function Examples({
  device: { token, limit },
  socket,
  brain,
}: Props & { brain: Named }): ReactNode {
  const profile = useVisibleProfiles().find(({ id, rights, enabled }) =>
    limit ? id === limit.profile?.id : rights.use && enabled,
  );
  const group: Offer = profile ? { ...profile, kind: 'profile' } : PERSONAL_OFFER;
  const offer: Offer = limit?.agent ? { ...limit.agent, kind: 'agent' } : group;
  return (
    <>
      <Section
        title="In a host"
        description={`With the token in BRAINCAT_DEVICE_TOKEN, this offers the tools of ${offer.name}.`}
      >
        <HostCommand offer={offer} />
      </Section>
      {offer.kind === 'profile' && (
        <Section
          title="In a script"
          description={`In a shell${teamUrl ? '' : ' on the service’s machine'}, this lists them.`}
        >
          <CodeBlock label="example">
            {curlExample({
              socket,
              token,
              brain: brain.name,
              profile: offer.name,
              environment: offer.environment?.name,
            })}
          </CodeBlock>
        </Section>
      )}
    </>
  );
}

export function TokenDialog({
  device,
  socket,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const { brain } = useViewer();
  return (
    <Dialog title={`Token for ${device.name}`} size="xl" onClose={onClose}>
      <Stack>
        <Notice tone="warning" title="Copy it now">
          It is shown only once. If you lose it, revoke the device and create another.
        </Notice>
        <CodeBlock label="token">{device.token}</CodeBlock>
        {brain && <Examples device={device} socket={socket} brain={brain} />}
        <Group justify="flex-end">
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
