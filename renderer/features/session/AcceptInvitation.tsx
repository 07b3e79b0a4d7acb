import { Button, Code, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { call, refresh, useRead } from '#renderer/app/queries.ts';
import { link, useHash } from '#renderer/app/route.ts';
import { useNewSecret } from '#renderer/ui/NewSecret.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';

/** The address at which a code can be pasted. */
export const PASTE_INVITATION = '#invitation=';

/** The code in the address: empty where one is to be pasted, null where none is being accepted. */
export function useInvitationCode(): string | null {
  return new URLSearchParams(useHash()).get('invitation');
}

/** Takes the code out of the address, and out of the history. */
export function closeInvitation(): void {
  location.replace(link('connections'));
}

export function AcceptInvitation({ linked }: { linked: string }): ReactNode {
  const [code, setCode] = useState(linked);
  const preview = useRead('invitation.preview', code ? { code } : null);
  if (preview.lastData) return <ChoosePassword code={code} username={preview.lastData.username} />;
  return (
    <Stack>
      <TextInput
        label="Invitation"
        description="Paste the code or the link that the installation owner gave you."
        autoComplete="off"
        spellCheck={false}
        autoFocus
        value={code}
        onChange={(event) => setCode(event.target.value)}
      />
      <ErrorNotice error={preview.error} />
      {!code && (
        <Text size="xs" c="dimmed">
          The owner needs none. To reset their password, they run{' '}
          <Code>braincat account reset USERNAME</Code> on the machine that holds the data.
        </Text>
      )}
    </Stack>
  );
}

function ChoosePassword({ code, username }: { code: string; username: string }): ReactNode {
  const chosen = useNewSecret({ autoFocus: true });
  const accept = useAction(async (password: string) => {
    await call('invitation.accept', { code, password });
    closeInvitation();
    await refresh();
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    const password = chosen.confirm();
    if (password) void accept.run(password);
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <Text c="dimmed">Choose a password. Any other session of this account will end.</Text>
        <TextInput
          label="Username"
          autoComplete="username"
          variant="filled"
          readOnly
          value={username}
        />
        {chosen.fields}
        <ErrorNotice error={accept.error} />
        <Button type="submit" size="sm" loading={accept.pending}>
          Set password and sign in
        </Button>
      </Stack>
    </form>
  );
}
