import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useViewer } from '#renderer/app/viewer.ts';
import { ImportWizard } from './ImportWizard.tsx';

/** Shows nothing to someone whose import would be refused. */
export function ImportButton({ variant }: { variant: 'filled' | 'default' }): ReactNode {
  const { account, brain, isAdmin } = useViewer();
  const [isOpen, setOpen] = useState(false);
  if (!account.isOwner || !isAdmin || brain?.archived) return null;
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        Import servers
      </Button>
      {isOpen && <ImportWizard onClose={() => setOpen(false)} />}
    </>
  );
}
