import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Dialog } from '#renderer/ui/Dialog.tsx';

interface Props {
  name: string;
  onClose: () => void;
  children: ReactNode;
}

/** Stands in for the confirmation of a removal that would be refused. */
export function InUseDialog({ name, onClose, children }: Props): ReactNode {
  return (
    <Dialog title={`${name} is in use`} onClose={onClose}>
      <Stack className="wraps-anywhere">
        <div>{children}</div>
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            Close
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
