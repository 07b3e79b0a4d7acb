import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DialogProps } from '#renderer/ui/Dialog.tsx';
import { EditorDialog } from '#renderer/ui/Editor.tsx';

export function NameField({
  value,
  onChange,
}: {
  value: string;
  onChange: (name: string) => void;
}): ReactNode {
  return (
    <TextInput
      label="Name"
      data-autofocus
      required
      withAsterisk={false}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

interface RenameProps extends Omit<DialogProps, 'children'> {
  of: { name: string; revision: number };
  onSave: (name: string, revision: number) => Promise<unknown>;
}

export function RenameDialog({ of, onSave, ...dialog }: RenameProps): ReactNode {
  return (
    <EditorDialog
      {...dialog}
      saved={{ name: of.name }}
      revision={of.revision}
      labels={{ name: 'Name' }}
      onSave={({ name }, revision) => onSave(name, revision)}
    >
      {(draft, edit) => <NameField value={draft.name} onChange={(name) => edit({ name })} />}
    </EditorDialog>
  );
}
