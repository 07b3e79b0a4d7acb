import { Button, Group, PasswordInput, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { useNewSecret } from '#renderer/ui/NewSecret.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { toast } from '#renderer/ui/toast.ts';
import { ROLES } from '../members/roles.ts';
import { ProviderIdentity } from '../oidc/ProviderIdentity.tsx';

export function OwnAccountPanel(): ReactNode {
  const { account, owner } = useViewer();
  const hasPassword = useRead('session.state', {}).data?.hasPassword;
  const [isChanging, setChanging] = useState(false);
  return (
    <>
      <Section
        title="Sign-in"
        actions={
          hasPassword && (
            <Button variant="default" onClick={() => setChanging(true)}>
              Change password
            </Button>
          )
        }
      >
        <Properties>
          <Property label="Username">{account.username}</Property>
          {hasPassword === false && (
            <Property label="Password">None. To set one, ask {owner} for an invitation.</Property>
          )}
          <Property label="Installation owner">{account.isOwner ? 'You' : owner}</Property>
        </Properties>
      </Section>
      <ProviderIdentity account={account} />
      <OwnBrains />
      {isChanging && <ChangePasswordDialog onClose={() => setChanging(false)} />}
    </>
  );
}

function OwnBrains(): ReactNode {
  const { brains } = useViewer();
  if (brains.length === 0) return null;
  return (
    <Section title="Your Brains">
      <ul className="rows">
        {brains.map(({ id, name, role, archived }) => (
          <Group component="li" key={id} wrap="nowrap">
            <Text flex={1} className="wraps-anywhere">
              {name}
            </Text>
            {archived && <Status tone="warning">Archived</Status>}
            <Text c="dimmed">{ROLES[role].label}</Text>
          </Group>
        ))}
      </ul>
    </Section>
  );
}

function ChangePasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [current, setCurrent] = useState('');
  const chosen = useNewSecret({ label: 'New password' });

  async function save(): Promise<boolean> {
    const password = chosen.confirm();
    if (!password) return false;
    await change('account.changePassword', { current, password });
    toast('Your password is changed.');
    return true;
  }

  return (
    <FormDialog
      title="Change password"
      submitLabel="Change password"
      onSubmit={save}
      onClose={onClose}
    >
      <Text c="dimmed">Your other sessions will end. Your devices keep working.</Text>
      <PasswordInput
        label="Current password"
        autoComplete="current-password"
        data-autofocus
        required
        withAsterisk={false}
        value={current}
        onChange={(event) => setCurrent(event.target.value)}
      />
      {chosen.fields}
    </FormDialog>
  );
}
