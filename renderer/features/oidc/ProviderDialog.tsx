import { Checkbox, Group, PasswordInput, TextInput, type TextInputProps } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import { PROVIDER_DEFAULTS, type ProviderSettings } from '#shared/contract/oidc.ts';
import { VaultLocked } from '../vault/VaultLocked.tsx';
import { IssuerLoss } from './IssuerLoss.tsx';

const LABELS = {
  issuer: 'Issuer',
  clientId: 'Client id',
  scopes: 'Scopes',
  groupsClaim: 'Groups claim',
  name: 'Name',
};

type Draft = Record<keyof typeof LABELS, string>;

interface Props {
  settings: ProviderSettings;
  onClose: () => void;
}

export function ProviderDialog({ settings, onClose }: Props): ReactNode {
  const { provider, linkCount, groupGrantCount } = settings;
  const { issuer, clientId, scopes, groupsClaim, name } = provider ?? {
    ...PROVIDER_DEFAULTS,
    issuer: '',
    clientId: '',
  };
  // Kept out of the draft, which a stale edit shows.
  const [secret, setSecret] = useState('');
  const [dropsSecret, setDropsSecret] = useState(false);
  const [confirm, setConfirm] = useState(false);

  function save(draft: Draft, revision: number): Promise<unknown> {
    const clientSecret = dropsSecret ? null : secret || undefined;
    return change('oidc.configure', { ...draft, clientSecret, confirm, revision });
  }

  function fields(draft: Draft, edit: (changes: Partial<Draft>) => void): ReactNode {
    const field = (key: keyof Draft): TextInputProps => ({
      label: LABELS[key],
      required: true,
      withAsterisk: false,
      spellCheck: false,
      value: draft[key],
      onChange: (event) => edit({ [key]: event.target.value }),
    });
    const isNewIssuer = provider !== null && draft.issuer.trim() !== issuer;
    const keepsSecret = provider?.hasSecret && !isNewIssuer && draft.clientId.trim() === clientId;
    return (
      <>
        <TextInput {...field('issuer')} placeholder="https://id.example.com" data-autofocus />
        {isNewIssuer && linkCount + groupGrantCount > 0 && (
          <Checkbox
            label="Leave the old issuer"
            description={<IssuerLoss settings={settings} />}
            checked={confirm}
            onChange={(event) => setConfirm(event.target.checked)}
          />
        )}
        <TextInput {...field('clientId')} />
        <PasswordInput
          label="Client secret"
          description={
            keepsSecret
              ? 'Leave it empty to keep the stored one.'
              : 'Only if the client has one. It is encrypted, and never shown again.'
          }
          autoComplete="new-password"
          disabled={dropsSecret}
          value={secret}
          onChange={(event) => setSecret(event.target.value)}
        />
        {secret && !dropsSecret && <VaultLocked />}
        {provider?.hasSecret && (
          <Checkbox
            label="Use no secret"
            checked={dropsSecret}
            onChange={(event) => setDropsSecret(event.target.checked)}
          />
        )}
        <TextInput
          {...field('scopes')}
          description="Most providers need offline_access for groups to be renewed."
        />
        <Group grow align="flex-start">
          <TextInput {...field('groupsClaim')} description="In the ID token." />
          <TextInput {...field('name')} description="Shown as “Continue with …”." />
        </Group>
      </>
    );
  }

  return (
    <EditorDialog
      title={provider ? 'Edit the provider' : 'Set up single sign-on'}
      saved={{ issuer, clientId, scopes, groupsClaim, name }}
      revision={provider?.revision ?? 0}
      labels={LABELS}
      onSave={save}
      onClose={onClose}
    >
      {fields}
    </EditorDialog>
  );
}
