import { Anchor, Stack, Text, Title } from '@mantine/core';
import type { ComponentType, ReactNode } from 'react';
import { link, useRoute } from '#renderer/app/route.ts';
import type { SessionState } from '#shared/contract/sessions.ts';
import icon from '../../../resources/icon.svg';
import { ProviderSignIn } from '../oidc/ProviderSignIn.tsx';
import { AcceptInvitation, useInvitationCode } from './AcceptInvitation.tsx';
import { FirstRun } from './FirstRun.tsx';
import { SignIn } from './SignIn.tsx';

interface Props {
  state: SessionState;
  /** The one page that needs no account. */
  inspector: ComponentType;
}

export function SignedOut({ state, inspector: Inspector }: Props): ReactNode {
  const { section } = useRoute();
  if (section === 'inspector') {
    return (
      <main className="shell-main" style={{ height: '100%' }}>
        <Anchor href="#/" px="lg" pt="sm">
          ← Back to {state.firstRun ? 'setup' : 'sign-in'}
        </Anchor>
        <Inspector />
      </main>
    );
  }
  return (
    <main className="gate">
      <div className="gate-card">
        <img src={icon} alt="" width={48} height={48} style={{ marginLeft: -5 }} />
        {state.firstRun ? <FirstRun needsLink={state.needsSetupLink} /> : <WayIn />}
        <Text size="xs" c="dimmed" mt="lg">
          You can{' '}
          <Anchor href={link('inspector')} inherit underline="always">
            inspect a manifest
          </Anchor>{' '}
          without an account.
        </Text>
      </div>
    </main>
  );
}

function WayIn(): ReactNode {
  const code = useInvitationCode();
  if (code === null) {
    return (
      <Stack mt="xs">
        <Title order={1}>Sign in to Brain Catalogue</Title>
        <SignIn />
        <ProviderSignIn />
      </Stack>
    );
  }
  return (
    <Stack mt="xs">
      <Title order={1}>Accept an invitation</Title>
      <AcceptInvitation key={code} linked={code} />
      <Anchor href="#/">← Back to sign-in</Anchor>
    </Stack>
  );
}
