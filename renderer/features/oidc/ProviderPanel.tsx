import { Anchor, Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import type { Provider, ProviderSettings } from '#shared/contract/oidc.ts';
import { count } from '#shared/words.ts';
import { IssuerLoss } from './IssuerLoss.tsx';
import { ProviderDialog } from './ProviderDialog.tsx';

function Facts({ provider, linkCount }: { provider: Provider; linkCount: number }): ReactNode {
  return (
    <Properties>
      <Property label="Name">{provider.name}</Property>
      <Property label="Issuer">{provider.issuer}</Property>
      <Property label="Client id">{provider.clientId}</Property>
      <Property label="Client secret">{provider.hasSecret ? 'In the vault' : 'None'}</Property>
      <Property label="Scopes">{provider.scopes}</Property>
      <Property label="Groups claim">{provider.groupsClaim}</Property>
      <Property label="Linked">
        <Anchor href={link('accounts')}>{count(linkCount, 'account')}</Anchor>
      </Property>
    </Properties>
  );
}

function Panel({ settings }: { settings: ProviderSettings }): ReactNode {
  const { provider, redirectUri, linkCount } = settings;
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  const actions = provider ? (
    <>
      <Button variant="default" onClick={() => setDialog('edit')}>
        Edit
      </Button>
      <Button variant="default" onClick={() => setDialog('remove')}>
        Remove…
      </Button>
    </>
  ) : (
    <Button onClick={() => setDialog('edit')}>Set up</Button>
  );
  return (
    <>
      <Section
        title="Provider"
        description={
          provider
            ? 'Only linked accounts can sign in through it. Passwords keep working.'
            : 'Let people sign in through your OIDC provider, and grant tools to its groups.'
        }
        actions={actions}
      >
        {provider && <Facts provider={provider} linkCount={linkCount} />}
      </Section>
      <Section
        title="Redirect address"
        description="Register a client with this address at the provider."
      >
        <CodeBlock label="redirect address">{redirectUri}</CodeBlock>
      </Section>
      {dialog === 'edit' && <ProviderDialog settings={settings} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title="Remove the provider?"
          confirmLabel="Remove"
          onConfirm={() => change('oidc.remove', { confirm: true })}
          onClose={close}
        >
          <IssuerLoss settings={settings} />
        </ConfirmDialog>
      )}
    </>
  );
}

export function ProviderPanel(): ReactNode {
  const settings = useRead('oidc.settings', {});
  return <Loaded read={settings}>{(data) => <Panel settings={data} />}</Loaded>;
}
