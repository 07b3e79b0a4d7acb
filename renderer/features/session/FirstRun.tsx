import { Button, Code, Stack, Text, TextInput, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactNode } from 'react';
import { call, refresh } from '#renderer/app/queries.ts';
import { link, useHash } from '#renderer/app/route.ts';
import { useNewSecret } from '#renderer/ui/NewSecret.tsx';
import { ErrorNotice, fieldError, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';

/** The token of the one-time link, which is kept through a visit to the inspector. */
let rememberedToken: string | undefined;

function recallToken(hash: string): string | undefined {
  rememberedToken = new URLSearchParams(hash).get('setup') ?? rememberedToken;
  return rememberedToken;
}

export function FirstRun({ needsLink }: { needsLink: boolean }): ReactNode {
  const setupToken = recallToken(useHash());
  return (
    <Stack mt="xs">
      <div>
        <Title order={1}>Welcome to Brain Catalogue</Title>
        <Text c="dimmed" mt={4}>
          Create the owner’s account. The owner approves connectors and enrols other people.
        </Text>
      </div>
      {needsLink && !setupToken ? (
        <Notice title="Open the one-time link">
          It proves that this installation is yours to set up. Look in the terminal where you ran{' '}
          <Code>braincat serve</Code>, or restart that for a new link.
        </Notice>
      ) : (
        <SetupForm setupToken={setupToken} />
      )}
    </Stack>
  );
}

function SetupForm({ setupToken }: { setupToken: string | undefined }): ReactNode {
  const form = useForm({ initialValues: { owner: '', brain: 'Main' } });
  const chosen = useNewSecret();
  const setup = useAction(async () => {
    const { owner, brain } = form.getValues();
    const password = chosen.confirm();
    if (!password) return;
    await call('setup.run', { owner, password, brain, setupToken });
    location.replace(link('connections'));
    await refresh();
  });
  const field = (name: string): object => ({
    required: true,
    withAsterisk: false,
    ...form.getInputProps(name),
    error: form.errors[name] ?? fieldError(setup.error, name),
  });
  const isShownAtField = Object.keys(form.values).some((name) => fieldError(setup.error, name));

  return (
    <form onSubmit={form.onSubmit(() => void setup.run())}>
      <Stack>
        <TextInput
          label="Username"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          {...field('owner')}
        />
        {chosen.fields}
        <TextInput
          label="First Brain"
          description="A workspace for connections and the people who use them."
          {...field('brain')}
        />
        {!isShownAtField && <ErrorNotice error={setup.error} />}
        <Button type="submit" size="sm" loading={setup.pending}>
          Get started
        </Button>
      </Stack>
    </form>
  );
}
