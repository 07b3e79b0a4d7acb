import { Checkbox, Radio, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { useNewSecret } from '#renderer/ui/NewSecret.tsx';
import type { Invitation } from '#shared/contract/accounts.ts';

const WAYS_IN = [
  {
    value: 'invitation',
    label: 'Invite them',
    description: 'They choose their own password, with a one-time code.',
  },
  {
    value: 'password',
    label: 'Set a password',
    description: 'You pass it on, and they can change it.',
  },
  { value: 'none', label: 'No password', description: 'For someone who will use single sign-on.' },
];

interface Props {
  onInvited: (invitation: Invitation) => void;
  onClose: () => void;
}

export function AddAccountDialog({ onInvited, onClose }: Props): ReactNode {
  const [username, setUsername] = useState('');
  const [wayIn, setWayIn] = useState('invitation');
  const [joins, setJoins] = useState(false);
  const { brain, isAdmin } = useViewer();
  const openBrain = isAdmin && !brain?.archived ? brain : null;
  const chosen = useNewSecret();

  async function add(): Promise<boolean> {
    const password = wayIn === 'password' ? chosen.confirm() : undefined;
    if (wayIn === 'password' && !password) return false;
    // Adding comes first, so that a name that is taken never becomes a reset of that account.
    const account = await change('account.add', { username, password });
    go('accounts', account.id);
    if (openBrain && joins) {
      await change('member.set', { brain: openBrain.id, user: account.id, role: 'reader' });
    }
    if (wayIn === 'invitation') onInvited(await change('account.invite', { username }));
    return true;
  }

  return (
    <FormDialog title="Add account" submitLabel="Add" onSubmit={add} onClose={onClose}>
      <TextInput
        label="Username"
        autoComplete="off"
        autoCapitalize="none"
        data-autofocus
        required
        withAsterisk={false}
        value={username}
        onChange={(event) => setUsername(event.target.value)}
      />
      {openBrain && (
        <Checkbox
          label={`Make them a reader of ${openBrain.name}`}
          description="They see no Brain until they are a member of one."
          checked={joins}
          onChange={(event) => setJoins(event.target.checked)}
        />
      )}
      <Radio.Group label="How they sign in" value={wayIn} onChange={setWayIn}>
        <Stack gap="xs" mt={6}>
          {WAYS_IN.map((way) => (
            <Radio key={way.value} {...way} />
          ))}
        </Stack>
      </Radio.Group>
      {wayIn === 'password' && chosen.fields}
    </FormDialog>
  );
}
