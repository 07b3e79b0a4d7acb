import { Anchor, Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { DetailHeader, Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import type { AccountSummary, Invitation } from '#shared/contract/accounts.ts';
import { count } from '#shared/words.ts';
import { ProviderIdentity } from '../oidc/ProviderIdentity.tsx';

interface Props {
  account: AccountSummary;
  onInvited: (invitation: Invitation) => void;
}

export function AccountStatus({ account }: Pick<Props, 'account'>): ReactNode {
  if (account.disabled) return <Status tone="warning">Disabled</Status>;
  return account.invitedUntil && <Status tone="accent">Invited</Status>;
}

export function AccountDetail({ account, onInvited }: Props): ReactNode {
  const { id: user, username, invitedUntil } = account;
  const canInvite = !account.isOwner && !account.disabled;
  const invite = (): void =>
    void change('account.invite', { username }).then(onInvited, toastError);
  const withdraw = (): void => void change('invitation.revoke', { user }).catch(toastError);

  return (
    <>
      <DetailHeader
        title={username}
        status={<AccountStatus account={account} />}
        subtitle={
          <>
            {account.isOwner ? 'Installation owner, added' : 'Added'}{' '}
            <RelativeTime at={account.createdAt} />
          </>
        }
        actions={!account.isOwner && <EnabledSwitch account={account} />}
      />
      <Section
        title="Sign-in"
        actions={
          canInvite && (
            <>
              {invitedUntil && (
                <Button variant="default" onClick={withdraw}>
                  Withdraw invitation
                </Button>
              )}
              <Button variant="default" onClick={invite}>
                {account.hasPassword ? 'Invite to reset password' : 'New invitation'}
              </Button>
            </>
          )
        }
      >
        <Properties>
          <Property label="Password">
            {account.hasPassword ? 'Set' : 'None'}
            {account.isOwner && (
              <Anchor href={link('settings', 'account')} inherit underline="always" ml="sm">
                Change it in Settings
              </Anchor>
            )}
          </Property>
          {invitedUntil && (
            <Property label="Invitation">
              Expires <RelativeTime at={invitedUntil} />
            </Property>
          )}
          <Property label="Sessions">{account.sessionCount}</Property>
          <Property label="Devices">{account.deviceCount}</Property>
        </Properties>
      </Section>
      <ProviderIdentity account={account} />
    </>
  );
}

function EnabledSwitch({ account }: Pick<Props, 'account'>): ReactNode {
  const { id: user, username, disabled } = account;
  const [isAsking, setAsking] = useState(false);
  const enable = (): void => void change('account.enable', { user }).catch(toastError);
  return (
    <>
      <Button variant="default" onClick={disabled ? enable : () => setAsking(true)}>
        {disabled ? 'Enable' : 'Disable'}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={`Disable ${username}?`}
          confirmLabel="Disable"
          onConfirm={() => change('account.disable', { user })}
          onClose={() => setAsking(false)}
        >
          This ends {count(account.sessionCount, 'session')}, {count(account.deviceCount, 'device')}{' '}
          and any invitation, at once and for good. Memberships and grants are kept, and count again
          if you enable the account.
        </ConfirmDialog>
      )}
    </>
  );
}
