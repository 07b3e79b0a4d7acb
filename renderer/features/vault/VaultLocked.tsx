import { Button, Group, PasswordInput } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useChange, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { SlotKind } from '#shared/contract/vault.ts';
import { PassphraseDialog } from './PassphraseDialog.tsx';

const KEYCHAIN_REMEDY =
  'The OS keychain did not give its key. Unlock the keychain, then try again. If the key is lost, the installation owner can reset the vault, which drops every secret.';

interface Props {
  /** Called once this notice has opened the vault, to try the refused step again. */
  onUnlocked?: () => void;
}

/** Not a `form`, so that it can stand inside one. */
function EnterPassphrase({ onUnlocked }: Props): ReactNode {
  const { account, owner } = useViewer();
  const [passphrase, setPassphrase] = useState('');
  const unlock = useChange('vault.unlock');

  async function submit(): Promise<void> {
    if (passphrase && !unlock.pending && (await unlock.run({ passphrase }))) onUnlocked?.();
  }

  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    void submit();
  }

  return (
    <>
      <span>
        Enter its passphrase to store and use credentials.
        {!account.isOwner && ` If you do not have it, ask ${owner} to unlock the vault.`}
      </span>
      <Group gap="xs" mt="xs" align="flex-start" wrap="nowrap">
        <PasswordInput
          aria-label="Vault passphrase"
          placeholder="Vault passphrase"
          autoComplete="off"
          flex={1}
          maw={320}
          value={passphrase}
          error={unlock.error?.message}
          errorProps={{ role: 'alert' }}
          onChange={(event) => setPassphrase(event.currentTarget.value)}
          onKeyDown={submitOnEnter}
        />
        <Button size="sm" loading={unlock.pending} onClick={submit}>
          Unlock
        </Button>
      </Group>
    </>
  );
}

function SetPassphrase({ onUnlocked }: Props): ReactNode {
  const { account, owner } = useViewer();
  const [isChoosing, setChoosing] = useState(false);
  const chooser = account.isOwner ? 'Set' : `Ask ${owner} to set`;
  return (
    <>
      <div>
        There is no OS keychain to hold its key. {chooser} a passphrase to store credentials.
      </div>
      {account.isOwner && (
        <Button mt="xs" onClick={() => setChoosing(true)}>
          Set a passphrase
        </Button>
      )}
      {isChoosing && (
        <PassphraseDialog
          title="Set a passphrase"
          onSet={onUnlocked}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

function RetryKeychain({ onUnlocked }: Props): ReactNode {
  const retry = useChange('vault.unlock');

  async function tryAgain(): Promise<void> {
    if (await retry.run({})) onUnlocked?.();
  }

  return (
    <Group gap="xs" mt="xs">
      <Button variant="default" loading={retry.pending} onClick={tryAgain}>
        Try the keychain again
      </Button>
      {retry.error && <span role="alert">It is still locked.</span>}
    </Group>
  );
}

/** Says that the vault is locked, and offers the way to open it. Otherwise it shows nothing. */
export function VaultLocked({ onUnlocked }: Props): ReactNode {
  const { data: status } = useRead('vault.status', {});
  if (status?.state !== 'locked') return null;
  const isHeld = (slot: SlotKind): boolean => status.slots.some(({ kind }) => kind === slot);
  const keychainMayOpen = status.keychains.some((slot) => !status.created || isHeld(slot));
  const remedy = keychainMayOpen ? KEYCHAIN_REMEDY : status.remedy;
  return (
    <Notice tone="warning" title="The vault is locked">
      {!status.created && <SetPassphrase onUnlocked={onUnlocked} />}
      {status.created && !isHeld('passphrase') && remedy}
      {isHeld('passphrase') && <EnterPassphrase onUnlocked={onUnlocked} />}
      {keychainMayOpen && <RetryKeychain onUnlocked={onUnlocked} />}
    </Notice>
  );
}
