import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import type { Named } from '#shared/contract/fields.ts';
import { ConnectHost } from '../hosts/ConnectHost.tsx';

export function RunInHost({ agent }: { agent: Named }): ReactNode {
  const { archived } = useBrain();
  const [isOpen, setOpen] = useState(false);
  if (archived) return null;
  return (
    <Section
      title="Run it"
      description={
        teamUrl
          ? 'When you pair the device, you can limit it to this Agent.'
          : 'A host gets a device that reaches only this Agent.'
      }
      actions={
        <Button variant="default" onClick={() => setOpen(true)}>
          Connect to a host
        </Button>
      }
    >
      {isOpen && (
        <Dialog title={`Connect ${agent.name} to a host`} size="lg" onClose={() => setOpen(false)}>
          <ConnectHost agent={agent.id} />
        </Dialog>
      )}
    </Section>
  );
}
