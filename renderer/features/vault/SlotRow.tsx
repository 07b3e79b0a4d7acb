import { Badge, Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import { useAction } from '#renderer/ui/useAction.ts';
import {
  type KeychainSlot,
  SLOT_LABELS,
  type SlotKind,
  type VaultStatus,
} from '#shared/contract/vault.ts';
import { PassphraseDialog } from './PassphraseDialog.tsx';

const PURPOSES: Record<SlotKind, string> = {
  safe_storage: 'Kept by the OS for the desktop app alone.',
  keychain: 'Lets the app, the CLI and braincat serve open it on this machine.',
  passphrase: 'Opens it on a server, or on another machine.',
};

interface Props {
  kind: SlotKind;
  status: VaultStatus;
}

function SlotActions({ kind, status }: Props): ReactNode {
  const [dialog, setDialog] = useState<'passphrase' | 'remove' | null>(null);
  const add = useAction((slot: KeychainSlot) =>
    change('vault.addSlot', { slot }).catch(toastError),
  );
  const close = (): void => setDialog(null);
  const isSet = status.slots.some((slot) => slot.kind === kind);
  const label = SLOT_LABELS[kind];
  const passphraseVerb = isSet ? 'Change passphrase' : 'Set passphrase';

  return (
    <>
      {kind === 'passphrase' && (
        <Button variant="default" onClick={() => setDialog('passphrase')}>
          {passphraseVerb}
        </Button>
      )}
      {kind !== 'passphrase' && !isSet && status.keychains.includes(kind) && (
        <Button
          variant="default"
          aria-label={`Add ${label}`}
          loading={add.pending}
          onClick={() => add.run(kind)}
        >
          Add
        </Button>
      )}
      {isSet && status.slots.length > 1 && (
        <Button
          variant="default"
          aria-label={`Remove ${label}`}
          onClick={() => setDialog('remove')}
        >
          Remove
        </Button>
      )}
      {dialog === 'passphrase' && <PassphraseDialog title={passphraseVerb} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={`Remove the slot "${label}"?`}
          confirmLabel="Remove slot"
          onConfirm={() => change('vault.removeSlot', { slot: kind })}
          onClose={close}
        >
          It will no longer open the vault. The secrets stay, and the other slots still open it.
        </ConfirmDialog>
      )}
    </>
  );
}

export function SlotRow({ kind, status }: Props): ReactNode {
  const { account } = useViewer();
  const slot = status.slots.find((held) => held.kind === kind);
  const isOffered = kind === 'passphrase' || status.keychains.includes(kind);
  const absence = isOffered ? 'Not set' : 'Not available here';

  return (
    <Group component="li" justify="space-between" wrap="nowrap">
      <div>
        <Group gap="xs">
          <Text fw={500}>{SLOT_LABELS[kind]}</Text>
          {slot ? (
            <Status tone="good">
              Set <RelativeTime at={slot.setAt} />
            </Status>
          ) : (
            <Status>{absence}</Status>
          )}
          {slot && status.inUse === kind && <Badge>In use</Badge>}
        </Group>
        <Text c="dimmed">{PURPOSES[kind]}</Text>
      </div>
      <Group gap="xs" flex="none">
        {account.isOwner && status.state !== 'locked' && (
          <SlotActions kind={kind} status={status} />
        )}
      </Group>
    </Group>
  );
}
