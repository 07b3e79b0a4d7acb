import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import type { ProviderSignInState } from './useProviderSignIn.ts';

export function SignInProgress({ signIn }: { signIn: ProviderSignInState }): ReactNode {
  if (!signIn.waiting) return <ErrorNotice error={signIn.error} />;
  return (
    <Notice
      action={
        <Button variant="default" onClick={signIn.cancel}>
          Cancel
        </Button>
      }
    >
      Finish signing in, in the browser window that opened.
    </Notice>
  );
}
