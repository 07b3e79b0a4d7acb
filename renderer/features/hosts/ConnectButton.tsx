import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import type { Named } from '#shared/contract/fields.ts';
import { ConnectHost } from './ConnectHost.tsx';

interface Props {
  kind: 'profile' | 'agent';
  subject: Named;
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
          <ConnectHost {...{ [kind]: subject.id }} />
        </Dialog>
      )}
    </>
  );
}
