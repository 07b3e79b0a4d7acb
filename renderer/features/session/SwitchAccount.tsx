import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useViewer } from '#renderer/app/viewer.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { AcceptInvitation, closeInvitation, useInvitationCode } from './AcceptInvitation.tsx';
import { SignIn } from './SignIn.tsx';

/** Also opens by itself, when someone who is signed in follows an invitation's link. */
export function SwitchAccount({
  open,
  onClose,
}: {
  open: boolean;
  onClose: () => void;
}): ReactNode {
  const { account } = useViewer();
  const code = useInvitationCode();
  if (!open && code === null) return null;

  function close(): void {
    if (code !== null) closeInvitation();
    onClose();
  }

  return (
    <Dialog title={code === null ? 'Switch account' : 'Accept an invitation'} onClose={close}>
      <Text mb="sm">
        This signs {account.username} out here, once the other account is signed in.
      </Text>
      {code === null ? <SignIn onDone={onClose} /> : <AcceptInvitation key={code} linked={code} />}
    </Dialog>
  );
}
