import { Anchor, Checkbox, Radio, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call, refresh, useRead } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { ROLES, SETTABLE_ROLES, type SettableRole } from './roles.ts';

export function AddMemberDialog({ onClose }: { onClose: () => void }): ReactNode {
  const brain = useBrain().id;
  const candidates = useRead('member.candidates', { brain });
  const [ticked, setTicked] = useState<string[]>([]);
  const [role, setRole] = useState<SettableRole>('reader');
  const usernames = candidates.lastData?.usernames ?? [];
  // Whoever has joined meanwhile keeps the role that they were given.
  const chosen = usernames.filter((username) => ticked.includes(username));

  async function add(): Promise<void> {
    try {
      for (const user of chosen) await call('member.set', { brain, user, role });
    } finally {
      await refresh();
    }
  }

  return (
    <FormDialog
      title="Add members"
      submitLabel="Add"
      disabled={chosen.length === 0}
      onSubmit={add}
      onClose={onClose}
    >
      {candidates.data?.usernames.length === 0 && ticked.length === 0 && <NobodyLeft />}
      {usernames.length > 0 && (
        <Checkbox.Group label="Accounts" value={ticked} onChange={setTicked}>
          <div className="rows" style={{ maxHeight: '15rem', overflowY: 'auto' }}>
            {usernames.map((username, index) => (
              <Checkbox
                key={username}
                value={username}
                label={username}
                autoFocus={index === 0}
                data-autofocus
              />
            ))}
          </div>
        </Checkbox.Group>
      )}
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
