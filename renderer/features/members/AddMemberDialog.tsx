import { Anchor, Radio, Select, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { ROLES, SETTABLE_ROLES, type SettableRole } from './roles.ts';

export function AddMemberDialog({ onClose }: { onClose: () => void }): ReactNode {
  const brain = useBrain().id;
  const candidates = useRead('member.candidates', { brain });
  const [user, setUser] = useState('');
  const [role, setRole] = useState<SettableRole>('reader');
  const usernames = candidates.data?.usernames;

  return (
    <FormDialog
      title="Add member"
      submitLabel="Add"
      disabled={!user}
      onSubmit={() => change('member.set', { brain, user, role })}
      onClose={onClose}
    >
      {usernames?.length === 0 && !user && <NobodyLeft />}
      <Select
        label="Account"
        placeholder="Choose a username"
        searchable
        data-autofocus
        nothingFoundMessage="No such account"
        data={usernames ?? []}
        value={user || null}
        onChange={(value) => setUser(value ?? '')}
      />
      <Radio.Group label="Role" value={role} onChange={(value) => setRole(value as SettableRole)}>
        <Stack gap="xs" mt={6}>
          {SETTABLE_ROLES.map((value) => (
            <Radio key={value} value={value} {...ROLES[value]} />
          ))}
        </Stack>
      </Radio.Group>
      <ErrorNotice error={candidates.error} />
    </FormDialog>
  );
}

function NobodyLeft(): ReactNode {
  const { account, owner } = useViewer();
  return (
    <Notice title="Everyone is a member already">
      {account.isOwner ? (
        <Anchor href={link('accounts')} inherit underline="always">
          Add an account first
        </Anchor>
      ) : (
        `Ask ${owner} to add an account first.`
      )}
    </Notice>
  );
}
