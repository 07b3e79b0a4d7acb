import { Button } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ConfirmDialog } from './Dialog.tsx';

interface Props {
  name: string;
  onDelete: () => Promise<unknown>;
  /** What goes with it, and what is kept. */
  children: ReactNode;
}

/** A button that asks before it deletes. */
export function DeleteButton({ name, onDelete, children }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button variant="default" leftSection={<Trash2 size={14} />} onClick={() => setAsking(true)}>
        Delete
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          confirmLabel="Delete"
          onConfirm={onDelete}
          onClose={() => setAsking(false)}
        >
          {children}
        </ConfirmDialog>
      )}
    </>
  );
}
