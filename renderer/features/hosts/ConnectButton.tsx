import { Button, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { ConnectHost } from './ConnectHost.tsx';
import type { Offer } from './offers.ts';

interface Props {
  kind: Offer['kind'];
  subject: Omit<Offer, 'kind'>;
}

/** For the installation owner, who alone may edit the hosts' files. */
export function ConnectButton({ kind, subject }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="default" onClick={() => setOpen(true)}>
        Connect to a host
      </Button>
      {isOpen && (
        <Dialog
          title={`Connect ${subject.name} to a host`}
          size="lg"
          onClose={() => setOpen(false)}
        >
          <Stack>
            <ConnectHost offer={{ ...subject, kind }} />
          </Stack>
        </Dialog>
      )}
    </>
  );
}
