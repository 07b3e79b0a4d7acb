import { PasswordInput, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import type { Input } from '#shared/contract/index.ts';
import type { OAuthStatus } from '#shared/contract/oauth.ts';
import { VaultLocked } from '../vault/VaultLocked.tsx';

interface Props {
  where: Input<'oauth.status'>;
  status: OAuthStatus;
  onClose: () => void;
}

export function OwnClientDialog({ where, status, onClose }: Props): ReactNode {
  const [id, setId] = useState(status.ownClient?.id ?? '');
  const [secret, setSecret] = useState('');
  const replaces = status.ownClient?.hasSecret ? ' Saving replaces the stored one.' : '';

  return (
    <FormDialog
      title="Use your own OAuth client"
      submitLabel="Save client"
      disabled={id.trim() === ''}
      onSubmit={() => change('oauth.setClient', { ...where, client: { id, secret } })}
      onClose={onClose}
    >
      <VaultLocked />
      <Text>Register an app with the provider, and give it this redirect address:</Text>
      <CodeBlock label="redirect address">{status.redirectUri}</CodeBlock>
      <TextInput
        label="Client ID"
        description="Or the address of your client’s metadata document."
        data-autofocus
        value={id}
        onChange={(event) => setId(event.currentTarget.value)}
      />
      <PasswordInput
        label="Client secret"
        description={`If it has one. It is encrypted and never shown again.${replaces}`}
        autoComplete="off"
        value={secret}
        onChange={(event) => setSecret(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
