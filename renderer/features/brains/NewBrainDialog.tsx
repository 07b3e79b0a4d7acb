import { NativeSelect, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { switchBrain } from '#renderer/app/commands.ts';
import { change, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { toast } from '#renderer/ui/toast.ts';
import { NameField } from './NameField.tsx';

export function NewBrainDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { account } = useViewer();
  const accounts = useRead('account.list', {}).data?.accounts.filter(({ disabled }) => !disabled);
  const [name, setName] = useState('');
  const [owner, setOwner] = useState(account.username);
  const isMine = owner === account.username;

  async function create(): Promise<void> {
    const brain = await change('brain.create', { name, owner });
    if (isMine) switchBrain(brain.id, 'connections');
    else toast(`Created ${brain.name} for ${owner}.`);
  }

  return (
    <FormDialog title="New Brain" submitLabel="Create" onSubmit={create} onClose={onClose}>
      <Text c="dimmed">A workspace with its own members, connections and tool groups.</Text>
      <NameField value={name} onChange={setName} />
      <NativeSelect
        label="Owner"
        description={!isMine && 'You will not see this Brain unless one of its admins adds you.'}
        data={accounts?.map(({ username }) => username) ?? [owner]}
        value={owner}
        onChange={(event) => setOwner(event.target.value)}
      />
    </FormDialog>
  );
}
