import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import type { Member } from '#shared/contract/brains.ts';
import { useMayTakeOver } from '../members/useMayTakeOver.ts';
import { TransferDialog } from './TransferDialog.tsx';

/** Transferring, archiving and restoring a Brain or, for whoever does not own it, leaving it. */
export function Ownership({ members }: { members: Member[] }): ReactNode {
  const { id: brain, name, role, archived } = useBrain();
  const isOwner = role === 'owner';
  const canTakeOver = useMayTakeOver(members);
  const [open, setOpen] = useState<'transfer' | 'archive' | 'leave' | null>(null);
  const close = (): void => setOpen(null);
  const restore = (): void => void change('brain.restore', { brain }).catch(toastError);

  return (
    <Section title={isOwner ? 'Ownership' : 'Membership'}>
      <ul className="rows">
        {(isOwner || canTakeOver) && (
          <Deed label="Transfer" onClick={() => setOpen('transfer')}>
            {isOwner
              ? 'Make another member the owner.'
              : 'The owner is disabled, so an admin can name a new one.'}
          </Deed>
        )}
        {isOwner && archived && (
          <Deed label="Restore" onClick={restore}>
            Let its members change and use it again.
          </Deed>
        )}
        {isOwner && !archived && (
          <Deed label="Archive" onClick={() => setOpen('archive')}>
            Stop all change and use, and keep it readable.
          </Deed>
        )}
        {!isOwner && (
          <Deed label="Leave" onClick={() => setOpen('leave')}>
            Give up your membership and your direct grants.
          </Deed>
        )}
      </ul>
      {open === 'transfer' && (isOwner || canTakeOver) && (
        <TransferDialog members={members} onClose={close} />
      )}
      {open === 'archive' && isOwner && (
        <ConfirmDialog
          title={`Archive ${name}?`}
          confirmLabel="Archive"
          onConfirm={() => change('brain.archive', { brain })}
          onClose={close}
        >
          Every device loses its tools at once. Nothing is deleted, and you can restore it here.
        </ConfirmDialog>
      )}
      {open === 'leave' && (
        <ConfirmDialog
          title={`Leave ${name}?`}
          confirmLabel="Leave"
          onConfirm={() => change('member.leave', { brain })}
          onClose={close}
        >
          You and your devices lose its tools at once. An admin can add you again, but your direct
          grants will be gone.
        </ConfirmDialog>
      )}
    </Section>
  );
}

function Deed(props: { label: string; onClick: () => void; children: string }): ReactNode {
  return (
    <Group component="li" wrap="nowrap">
      <Text flex={1}>{props.children}</Text>
      <Button variant="default" onClick={props.onClick}>
        {props.label}
      </Button>
    </Group>
  );
}
