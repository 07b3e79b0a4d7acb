import { Button, PasswordInput, Stack, TextInput, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useChange } from '#renderer/app/queries.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';

export function SignIn(): ReactNode {
  const form = useForm({ initialValues: { username: '', password: '' } });
  const signIn = useChange('session.signIn');
  return (
    <form onSubmit={form.onSubmit((values) => void signIn.run(values))}>
      <Stack mt="xs">
        <Title order={1}>Sign in to Brain Catalogue</Title>
        <TextInput
          label="Username"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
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
      </Stack>
    </form>
  );
}
