import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Properties, Property } from '#renderer/ui/Detail.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { OAuthStatus } from '#shared/contract/oauth.ts';

const STATES = {
  signed_out: { tone: 'neutral', label: 'Not signed in' },
  signed_in: { tone: 'good', label: 'Signed in' },
  lapsed: { tone: 'bad', label: 'Expired or revoked' },
  needs_scope: { tone: 'warning', label: 'Needs more access' },
} as const;

interface Props {
  status: OAuthStatus;
  onEditClient: () => void;
  onRemoveClient: () => void;
}

export function SignInFacts({ status, onEditClient, onRemoveClient }: Props): ReactNode {
  const { state, signedInAt, issuer, scopes, wantedScopes, ownClient } = status;
  return (
    <Properties>
      <Property label="State">
        <Status tone={STATES[state].tone}>{STATES[state].label}</Status>
      </Property>
      {signedInAt && (
        <Property label="Last sign-in">
          <RelativeTime at={signedInAt} />
        </Property>
      )}
      {issuer && (
        <Property label="Provider">
          <ServerText>{issuer}</ServerText>
        </Property>
      )}
      {scopes.length > 0 && <Property label="Access">{scopes.join(', ')}</Property>}
      {wantedScopes.length > 0 && (
        <Property label="Also asks for">{wantedScopes.join(', ')}</Property>
      )}
      <Property label="Client">
        <Group gap="xs">
          {ownClient?.id ?? 'Registered automatically'}
          <Button variant="default" size="compact-xs" onClick={onEditClient}>
            {ownClient ? 'Change client' : 'Use your own client'}
          </Button>
          {ownClient && (
            <Button variant="default" size="compact-xs" onClick={onRemoveClient}>
              Remove client
            </Button>
          )}
        </Group>
      </Property>
    </Properties>
  );
}
