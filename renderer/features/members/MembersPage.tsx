import { Badge, Button, Group, NativeSelect, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { Page, PageBody } from '#renderer/ui/Page.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { toast, toastError } from '#renderer/ui/toast.ts';
import type { Member } from '#shared/contract/brains.ts';
import { count } from '#shared/words.ts';
import { TransferDialog } from '../brains/TransferDialog.tsx';
import { AddMemberDialog } from './AddMemberDialog.tsx';
import { ROLES, SETTABLE_ROLES, type SettableRole } from './roles.ts';
import { useMayTakeOver } from './useMayTakeOver.ts';

export function MembersPage(): ReactNode {
  const brain = useBrain();
  const canChange = useViewer().isAdmin && !brain.archived;
  const list = useRead('member.list', { brain: brain.id });
  const [isAdding, setAdding] = useState(false);

  return (
    <Page
      title="Members"
      description={`The people in ${brain.name}`}
      actions={
        canChange && (
          <Button leftSection={<Plus size={14} />} onClick={() => setAdding(true)}>
            Add member
          </Button>
        )
      }
    >
      <Loaded read={list}>
        {({ members }) => (
          <PageBody>
            <Takeover members={members} />
            <ul className="rows" aria-label="Members">
              {members.map((member) => (
                <MemberRow key={member.id} member={member} canChange={canChange} />
              ))}
            </ul>
            <Section title="Roles">
              <Properties>
                {Object.values(ROLES).map(({ label, description }) => (
                  <Property key={label} label={label}>
                    {description}
                  </Property>
                ))}
              </Properties>
            </Section>
            {canChange && isAdding && <AddMemberDialog onClose={() => setAdding(false)} />}
          </PageBody>
        )}
      </Loaded>
    </Page>
  );
}

function Takeover({ members }: { members: Member[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useMayTakeOver(members)) return null;
  const action = (
    <Button variant="default" onClick={() => setOpen(true)}>
      Name a new owner
    </Button>
  );
  return (
    <>
      <Notice tone="warning" title="The owner’s account is disabled" action={action}>
        Until the Brain has a new owner, nobody can rename or archive it.
      </Notice>
      {isOpen && <TransferDialog members={members} onClose={() => setOpen(false)} />}
    </>
  );
}

function MemberRow({ member, canChange }: { member: Member; canChange: boolean }): ReactNode {
  const isSelf = useViewer().account.id === member.id;
  return (
    <Group component="li" gap="sm" wrap="nowrap" mih={48}>
      <Monogram name={member.username} />
      <Text fw={500} truncate title={member.username}>
        {member.username}
      </Text>
      {isSelf && <Badge flex="none">You</Badge>}
      {member.disabled && <Status tone="warning">Account disabled</Status>}
      <Group gap="xs" ml="auto" wrap="nowrap" flex="none">
        {canChange && member.role !== 'owner' ? (
          <MemberControls member={member} isSelf={isSelf} />
        ) : (
          <Text c="dimmed">{ROLES[member.role].label}</Text>
        )}
      </Group>
    </Group>
  );
}

function MemberControls({ member, isSelf }: { member: Member; isSelf: boolean }): ReactNode {
  const brain = useBrain();
  const [asking, setAsking] = useState<'remove' | 'stepDown' | null>(null);
  const who = { brain: brain.id, user: member.id };
  const close = (): void => setAsking(null);

  function chooseRole(role: SettableRole): void {
    if (isSelf) setAsking('stepDown');
    else change('member.set', { ...who, role }).catch(toastError);
  }

  async function remove(): Promise<void> {
    const { grantsRemoved } = await change('member.remove', who);
    toast(`Removed ${member.username}, and ${count(grantsRemoved, 'direct grant')}.`);
  }

  return (
    <>
      <NativeSelect
        size="xs"
        aria-label={`Role of ${member.username}`}
        data={SETTABLE_ROLES.map((value) => ({ value, label: ROLES[value].label }))}
        value={member.role}
        onChange={(event) => chooseRole(event.target.value as SettableRole)}
      />
      <Button
        variant="default"
        aria-label={`Remove ${member.username}`}
        onClick={() => setAsking('remove')}
      >
        Remove
      </Button>
      {asking === 'remove' && (
        <ConfirmDialog
          title={`Remove ${member.username}?`}
          confirmLabel="Remove"
          onConfirm={remove}
          onClose={close}
        >
          They and their devices lose {brain.name} at once. Their direct grants are removed too, so
          adding them again restores none.
        </ConfirmDialog>
      )}
      {asking === 'stepDown' && (
        <ConfirmDialog
          title="Become a reader?"
          confirmLabel="Become a reader"
          onConfirm={() => change('member.set', { ...who, role: 'reader' })}
          onClose={close}
        >
          Only another admin can make you an admin of {brain.name} again.
        </ConfirmDialog>
      )}
    </>
  );
}
