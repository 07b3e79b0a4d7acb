import { Button, Divider, Stack, Text } from '@mantine/core';
import { Fingerprint } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { SignInProgress } from './SignInProgress.tsx';
import { useProviderSignIn } from './useProviderSignIn.ts';

/** For the sign-in screen, under the password form. It shows nothing where no provider is set. */
export function ProviderSignIn(): ReactNode {
  const name = useRead('oidc.offer', {}).data?.name;
  const signIn = useProviderSignIn('signIn');
  if (!name) return null;
  return (
    <Stack>
      <Divider label="or" />
      <Button
        variant="default"
        size="sm"
        leftSection={<Fingerprint size={14} />}
        disabled={signIn.waiting}
        onClick={signIn.start}
      >
        <Text span inherit truncate lh="normal">
          Continue with {name}
        </Text>
      </Button>
      <SignInProgress signIn={signIn} />
    </Stack>
  );
}
