import { Anchor, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import type { Output } from '#shared/contract/index.ts';
import { OfferField } from './OfferField.tsx';
import { PastedEntry } from './PastedEntry.tsx';

interface Props {
  launch: Output<'host.list'>['launch'];
  onClose: () => void;
}

export function OtherHostDialog({ launch, onClose }: Props): ReactNode {
  const asDevice = { ...launch, args: [...launch.args, '--device', 'other-host'] };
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
        <OfferField>{(offer) => <PastedEntry offer={offer} launch={asDevice} />}</OfferField>
      </Stack>
    </Dialog>
  );
}
