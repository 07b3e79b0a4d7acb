import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useChange, useRead } from '#renderer/app/queries.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { SLOT_KINDS, type VaultStatus } from '#shared/contract/vault.ts';
import { count } from '#shared/words.ts';
import { SlotRow } from './SlotRow.tsx';
import { VaultLocked } from './VaultLocked.tsx';

const STATES: Record<VaultStatus['state'], ReactNode> = {
  idle: <Status>Not opened yet. It opens when a secret is needed.</Status>,
  open: <Status tone="good">Open</Status>,
  locked: <Status tone="warning">Locked</Status>,
};

function Overview({ status }: { status: VaultStatus }): ReactNode {
  const open = useChange('vault.unlock');
  return (
    <Section
      title="Status"
      description="Credentials are encrypted under one key, and are never shown again."
      actions={
        status.state === 'idle' && (
          <Button variant="default" loading={open.pending} onClick={() => open.run({})}>
            Open now
          </Button>
        )
      }
    >
      <VaultLocked />
      <Properties>
        <Property label="State">{STATES[status.state]}</Property>
        {status.secrets !== null && (
          <Property label="Holds">{count(status.secrets, 'secret')}</Property>
        )}
      </Properties>
    </Section>
  );
}

function Reset({ secrets }: { secrets: number }): ReactNode {
  const [confirming, setConfirming] = useState(false);
  return (
    <Section
      title="Reset"
      description="For a key that is lost or exposed. Connections and grants stay."
      actions={
        <Button variant="default" onClick={() => setConfirming(true)}>
          Reset vault
        </Button>
      }
    >
      {confirming && (
        <ConfirmDialog
          title="Reset the vault?"
          confirmLabel="Drop every secret"
          onConfirm={() => change('vault.reset', { confirm: true })}
          onClose={() => setConfirming(false)}
        >
          This drops its key, its slots and {count(secrets, 'secret')} for good. Every credential
          must be entered again, and every OAuth connection signed in again.
        </ConfirmDialog>
      )}
    </Section>
  );
}

export function VaultPanel(): ReactNode {
  return (
    <Loaded read={useRead('vault.status', {})}>
      {(status) => (
        <>
          <Overview status={status} />
          <Section title="Key slots" description="Any one of these opens the vault.">
            <ul className="rows">
              {SLOT_KINDS.map((kind) => (
                <SlotRow key={kind} kind={kind} status={status} />
              ))}
            </ul>
          </Section>
          {status.created && status.secrets !== null && <Reset secrets={status.secrets} />}
        </>
      )}
    </Loaded>
  );
}
