import { Button } from '@mantine/core';
import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface Props {
  /** The editor, which closes when this button goes. */
  children: (onClose: () => void) => ReactNode;
}

export function EditButton({ children }: Props): ReactNode {
  const [isEditing, setEditing] = useState(false);
  return (
    <>
      <Button variant="default" leftSection={<Pencil size={14} />} onClick={() => setEditing(true)}>
        Edit
      </Button>
      {isEditing && children(() => setEditing(false))}
    </>
  );
}
