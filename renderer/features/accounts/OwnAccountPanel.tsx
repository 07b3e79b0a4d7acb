import { Button, PasswordInput, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { toast } from '#renderer/ui/toast.ts';
import { ProviderIdentity } from '../oidc/ProviderIdentity.tsx';
import { useNewPassword } from '../session/NewPassword.tsx';

export function OwnAccountPanel(): ReactNode {
  const { account, owner, brains } = useViewer();
  const [isChanging, setChanging] = useState(false);
  return (
    <>
      <Section
        title="Sign-in"
        actions={
          <Button variant="default" onClick={() => setChanging(true)}>
            Change password
          </Button>
        }
      >
        <Properties>
          <Property label="Username">{account.username}</Property>
          <Property label="Installation owner">{account.isOwner ? 'You' : owner}</Property>
          <Property label="Brains">
            {brains.map(({ name, role }) => `${name} (${role})`).join(', ') || 'None yet'}
          </Property>
        </Properties>
      </Section>
      <ProviderIdentity account={account} />
      {isChanging && <ChangePasswordDialog onClose={() => setChanging(false)} />}
    </>
  );
}

function ChangePasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [current, setCurrent] = useState('');
  const chosen = useNewPassword('New password');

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
