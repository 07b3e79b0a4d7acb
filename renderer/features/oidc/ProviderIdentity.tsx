import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useChange, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import type { Identity } from '#shared/contract/sessions.ts';
import { LinkDialog } from './LinkDialog.tsx';
import { LinkFacts } from './LinkFacts.tsx';
import { SignInProgress } from './SignInProgress.tsx';
import { useProviderSignIn } from './useProviderSignIn.ts';

interface Props {
  /** The viewer's own or, for the installation owner, anyone's. */
  account: Pick<Identity, 'id' | 'username'>;
}

/** An account's link to the provider, and its groups. It shows nothing where no provider is set. */
export function ProviderIdentity({ account }: Props): ReactNode {
  const user = account.id;
  const isOwn = useViewer().account.id === user;
  const { data, error } = useRead('oidc.identity', { user });
  const signIn = useProviderSignIn('link');
  const renew = useChange('oidc.refresh');
  const [dialog, setDialog] = useState<'link' | 'unlink' | null>(null);
  if (!data?.provider) return <ErrorNotice error={error} />;

  const { provider, link } = data;
  const close = (): void => setDialog(null);
  const offersSignIn = isOwn && (link?.snapshot !== 'current' || link.trouble !== null);
  const actions = (
    <>
      {offersSignIn && (
        <Button variant="default" disabled={signIn.waiting} onClick={signIn.start}>
          {link ? 'Sign in again' : 'Link by signing in'}
        </Button>
      )}
      {!isOwn && !link && (
        <Button variant="default" onClick={() => setDialog('link')}>
          Link…
        </Button>
      )}
      {link?.lapsesAt && (
        <Button variant="default" loading={renew.pending} onClick={() => void renew.run({ user })}>
          Refresh groups
        </Button>
      )}
      {link && (
        <Button variant="default" onClick={() => setDialog('unlink')}>
          Unlink…
        </Button>
      )}
    </>
  );

  return (
    <Section
      title="Single sign-on"
      description={link ? `Linked to ${provider}.` : `Not linked to ${provider}.`}
      actions={actions}
    >
      <SignInProgress signIn={signIn} />
      <ErrorNotice error={renew.error} />
      {link && <LinkFacts link={link} />}
      {dialog === 'link' && <LinkDialog account={account} onClose={close} />}
      {dialog === 'unlink' && (
        <ConfirmDialog
          title={`Unlink ${account.username}?`}
          confirmLabel="Unlink"
          onConfirm={() => change('oidc.unlink', { user })}
          onClose={close}
        >
          The account loses its groups and what was granted to them, and is signed out
          {isOwn ? ' everywhere else' : ''}. It needs a password to sign in again.
        </ConfirmDialog>
      )}
    </Section>
  );
}
