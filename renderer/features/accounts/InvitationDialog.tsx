import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { desktop } from '#renderer/app/client.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { type Invitation, invitationLink } from '#shared/contract/accounts.ts';

interface Props {
  invitation: Invitation;
  onClose: () => void;
}

export function InvitationDialog({ invitation, onClose }: Props): ReactNode {
  const { username, code, expiresAt } = invitation;
  return (
    <Dialog title={`Invitation for ${username}`} size="lg" onClose={onClose}>
      <Stack>
        <Text>
          They {desktop ? 'paste this' : 'open this link, or paste it'} under “Use an invitation” on
          the sign-in screen. It works once, and expires <RelativeTime at={expiresAt} />.
        </Text>
        <CodeBlock label="invitation">
          {desktop ? code : invitationLink(location.origin, code)}
        </CodeBlock>
        <Notice tone="warning" title="It is shown only now">
          Whoever holds it can sign in as {username}, so send it privately.
        </Notice>
        <Group justify="flex-end">
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
