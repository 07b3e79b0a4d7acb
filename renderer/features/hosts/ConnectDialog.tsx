import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import type { HostFile } from '#shared/contract/hosts.ts';
import { ConnectHost } from './ConnectHost.tsx';
import { OfferField } from './OfferField.tsx';

export function ConnectDialog({
  host,
  onClose,
}: {
  host: HostFile;
  onClose: () => void;
}): ReactNode {
  const [isDone, setDone] = useState(false);
  return (
    <Dialog title={`Connect ${host.title}`} size="lg" onClose={onClose}>
      <Stack>
        <OfferField present={host.link?.offers} disabled={isDone}>
          {(offer) => (
            <ConnectHost offer={offer} hosts={[host]} onConnected={() => setDone(true)} />
          )}
        </OfferField>
        <Group justify="flex-end">
          <Button variant={isDone ? 'filled' : 'default'} onClick={onClose}>
            {isDone ? 'Done' : 'Cancel'}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
