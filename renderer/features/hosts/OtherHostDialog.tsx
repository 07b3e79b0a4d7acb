import { Anchor, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import type { Output } from '#shared/contract/index.ts';
import { OfferField } from './OfferField.tsx';
import { type Offer, offerOptions } from './offers.ts';

interface Props {
  launch: Output<'host.list'>['launch'];
  onClose: () => void;
}

export function OtherHostDialog({ launch, onClose }: Props): ReactNode {
  const brain = useBrain();

  function snippet(offer: Offer): string {
    const args = [...launch.args, ...offerOptions(brain, offer), '--device', 'other-host'];
    return JSON.stringify({ mcpServers: { braincat: { ...launch, args } } }, null, 2);
  }

  return (
    <Dialog title="Connect another host" size="lg" onClose={onClose}>
      <Stack>
        <Text>
          Run <code>braincat device pair other-host</code> and enter its code under{' '}
          <Anchor href={link('devices')} underline="always">
            Devices
          </Anchor>
          . Then add this entry to the host’s MCP config. It holds no secret.
        </Text>
        <OfferField>{(offer) => <CodeBlock label="entry">{snippet(offer)}</CodeBlock>}</OfferField>
      </Stack>
    </Dialog>
  );
}
