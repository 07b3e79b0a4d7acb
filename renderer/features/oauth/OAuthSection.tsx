import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { openConsent } from '#renderer/app/consent.ts';
import { change, useChange } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { toast } from '#renderer/ui/toast.ts';
import { useAction } from '#renderer/ui/useAction.ts';
import { placeOf, type SectionProps } from '../connections/sections/section.ts';
import { VaultLocked } from '../vault/VaultLocked.tsx';
import { OwnClientDialog } from './OwnClientDialog.tsx';
import { SignInFacts } from './SignInFacts.tsx';
import { useReturnFromConsent, useSignInStatus } from './useSignInStatus.ts';

export function OAuthSection(props: SectionProps): ReactNode {
  const { connection } = props;
  const where = placeOf(props);
  const status = useSignInStatus(props);
  const [dialog, setDialog] = useState<'client' | 'removeClient' | 'signOut' | null>(null);
  const signIn = useAction(() => openConsent(() => change('oauth.begin', where)));
  const cancel = useChange('oauth.cancel');
  const isWaiting = status?.attempt?.state === 'pending';
  useReturnFromConsent(props, isWaiting);
  if (!status) return null;

  const { declared, state, ownClient, attempt } = status;
  const isInUse = state !== 'signed_out' || ownClient !== null || attempt !== null;
  if (!declared && !isInUse && connection.health.state !== 'auth_required') return null;

  const close = (): void => setDialog(null);
  const isLocked = isRefusal(signIn.error, 'locked');
  const problem = !isLocked && (signIn.error?.message ?? attempt?.problem);

  async function signOut(): Promise<void> {
    const { revoked } = await change('oauth.signOut', where);
    toast(
      revoked ? 'Signed out' : 'Signed out here. You can also withdraw the access at the provider.',
    );
  }

  return (
    <Section
      title="OAuth sign-in"
      description={
        connection.personal
          ? 'Its tools act as the account that you sign in with.'
          : 'Everyone who uses it acts as the account that signs in.'
      }
      actions={
        <>
          {state !== 'signed_out' && (
            <Button variant="default" onClick={() => setDialog('signOut')}>
              Sign out
            </Button>
          )}
          <Button
            variant={state === 'signed_in' || !declared ? 'default' : 'filled'}
            loading={signIn.pending}
            onClick={() => void signIn.run()}
          >
            {state === 'signed_out' ? 'Sign in' : 'Sign in again'}
          </Button>
        </>
      }
    >
      {isWaiting && !problem && (
        <Notice
          tone="accent"
          title="Waiting for your consent"
          action={
            <Button variant="default" onClick={() => void cancel.run(where)}>
              Cancel
            </Button>
          }
        >
          Finish signing in on the provider’s page.
        </Notice>
      )}
      {problem && (
        <Notice tone="bad" title="The sign-in did not finish">
          <ServerText>{problem}</ServerText>
        </Notice>
      )}
      {isLocked && <VaultLocked onUnlocked={signIn.reset} />}
      <ErrorNotice error={cancel.error} />
      <SignInFacts
        status={status}
        onEditClient={() => {
          signIn.reset();
          setDialog('client');
        }}
        onRemoveClient={() => setDialog('removeClient')}
      />
      {dialog === 'client' && <OwnClientDialog where={where} status={status} onClose={close} />}
      {dialog === 'removeClient' && (
        <ConfirmDialog
          title="Remove your own client?"
          confirmLabel="Remove client"
          onConfirm={() => change('oauth.setClient', { ...where, client: null })}
          onClose={close}
        >
          The next sign-in registers a client automatically, if the provider allows that.
        </ConfirmDialog>
      )}
      {dialog === 'signOut' && (
        <ConfirmDialog
          title={`Sign ${connection.name} out?`}
          confirmLabel="Sign out"
          onConfirm={signOut}
          onClose={close}
        >
          Its tokens are deleted, and its tools stop working until someone signs in again.
        </ConfirmDialog>
      )}
    </Section>
  );
}
