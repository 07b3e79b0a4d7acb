import { Anchor, Button, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useChange } from '#renderer/app/queries.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { PASTE_INVITATION } from './AcceptInvitation.tsx';

export function SignIn({ onDone }: { onDone?: () => void }): ReactNode {
  const form = useForm({ initialValues: { username: '', password: '' } });
  const signIn = useChange('session.signIn');

  async function submit(values: typeof form.values): Promise<void> {
    if (await signIn.run(values)) onDone?.();
  }

  return (
    <form onSubmit={form.onSubmit((values) => void submit(values))}>
      <Stack>
        <TextInput
          label="Username"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          data-autofocus
          required
          withAsterisk={false}
          {...form.getInputProps('username')}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          withAsterisk={false}
          {...form.getInputProps('password')}
        />
        <ErrorNotice error={signIn.error} />
        <Button type="submit" size="sm" loading={signIn.pending}>
          Sign in
        </Button>
        <Text c="dimmed">
          New here, or forgot your password?{' '}
          <Anchor href={PASTE_INVITATION} inherit underline="always">
            Use an invitation
          </Anchor>
        </Text>
      </Stack>
    </form>
  );
}
