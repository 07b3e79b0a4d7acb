import { Anchor, NativeSelect, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { Member } from '#shared/contract/brains.ts';

export function TransferDialog({
  members,
  onClose,
}: {
  members: Member[];
  onClose: () => void;
}): ReactNode {
  const brain = useBrain();
  const [user, setUser] = useState('');
  const heirs = members.filter(({ role, disabled }) => role !== 'owner' && !disabled);
  return (
    <FormDialog
      title={`Transfer ${brain.name}`}
      submitLabel="Transfer"
      danger
      disabled={!user}
      onSubmit={() => change('brain.transfer', { brain: brain.id, user })}
      onClose={onClose}
    >
      <Text>The present owner becomes an admin. Only the new owner can undo this.</Text>
      {heirs.length === 0 ? (
        <Notice title="Nobody can take it yet">
          Add the new owner under{' '}
          <Anchor href={link('members')} inherit underline="always">
            Members
          </Anchor>{' '}
          first.
        </Notice>
      ) : (
        <NativeSelect
          label="New owner"
          data-autofocus
          data={[
            { value: '', label: 'Choose a member' },
            ...heirs.map(({ id, username }) => ({ value: id, label: username })),
          ]}
          value={user}
          onChange={(event) => setUser(event.target.value)}
        />
      )}
    </FormDialog>
  );
}
