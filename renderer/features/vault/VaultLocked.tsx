import { Button, Group, PasswordInput } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useChange, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { VaultStatus } from '#shared/contract/vault.ts';
import { PassphraseDialog } from './PassphraseDialog.tsx';

interface Props {
  /** Called once this notice has opened the vault, to try the refused step again. */
  onUnlocked?: () => void;
}

/** Not a `form`, so that it can stand inside one. */
function EnterPassphrase({ onUnlocked }: Props): ReactNode {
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
      <span>Enter its passphrase to store and use credentials.</span>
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
        <Button loading={unlock.pending} onClick={submit}>
          Unlock
        </Button>
      </Group>
    </>
  );
}

function OtherRemedies({ status, onUnlocked }: Props & { status: VaultStatus }): ReactNode {
  const { account, owner } = useViewer();
  const [choosing, setChoosing] = useState(false);
  const retry = useChange('vault.unlock');
  const chooser = account.isOwner ? 'Set' : `Ask ${owner} to set`;

  async function tryAgain(): Promise<void> {
    if (await retry.run({})) onUnlocked?.();
  }

  return (
    <>
      <span>
        {status.created
          ? status.remedy
          : `There is no OS keychain to hold its key. ${chooser} a passphrase to store credentials.`}
      </span>
      <Group gap="xs" mt="xs">
        {!status.created && account.isOwner && (
          <Button onClick={() => setChoosing(true)}>Set a passphrase</Button>
        )}
        {status.keychains.length > 0 && (
          <Button variant="default" loading={retry.pending} onClick={tryAgain}>
            Try the keychain again
          </Button>
        )}
        {retry.error && <span role="alert">It is still locked.</span>}
      </Group>
      {choosing && (
        <PassphraseDialog
          title="Set a passphrase"
          onSet={onUnlocked}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

/** Says that the vault is locked, and offers the way to open it. Otherwise it shows nothing. */
export function VaultLocked({ onUnlocked }: Props): ReactNode {
  const { data: status } = useRead('vault.status', {});
  if (status?.state !== 'locked') return null;
  return (
    <Notice tone="warning" title="The vault is locked">
      {status.slots.some(({ kind }) => kind === 'passphrase') ? (
        <EnterPassphrase onUnlocked={onUnlocked} />
      ) : (
        <OtherRemedies status={status} onUnlocked={onUnlocked} />
      )}
    </Notice>
  );
}
