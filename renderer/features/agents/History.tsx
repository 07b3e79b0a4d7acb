import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call, change, useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { ConfirmDialog, Dialog } from '#renderer/ui/Dialog.tsx';
import { saveFile } from '#renderer/ui/download.ts';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import type { AgentDetail, AgentVersion } from '#shared/contract/agents.ts';
import { Changes } from './Changes.tsx';

const HASH_DIGITS_SHOWN = 12;

function afterRetiring(agent: AgentDetail, number: number): string {
  const next = agent.versions.find((other) => other.number !== number && !other.retiredAt);
  return next
    ? `Hosts get version ${next.number}.`
    : 'No host can run this Agent until you publish.';
}

function VersionRow({ agent, version }: { agent: AgentDetail; version: AgentVersion }): ReactNode {
  const { number, hash, publishedBy, publishedAt, retiredAt } = version;
  const brain = useBrain();
  const target = { brain: brain.id, agent: agent.id, version: number };
  const [dialog, setDialog] = useState<'changes' | 'retire' | null>(null);
  const diff = useRead('agent.diff', dialog === 'changes' ? target : null);
  const close = (): void => setDialog(null);

  async function download(): Promise<void> {
    const compiled = await call('agent.export', target);
    saveFile(`${agent.name}-v${number}.json`, [JSON.stringify(compiled, null, 2)]);
  }

  return (
    <Group component="li" gap="xs" px="sm" py={8} aria-label={`Version ${number}`}>
      <div style={{ flex: 1, minWidth: '12rem' }}>
        <Group gap="sm">
          <Text fw={500}>Version {number}</Text>
          {number === agent.version && <Status tone="good">Current</Status>}
          {retiredAt && <Status>Retired</Status>}
        </Group>
        <Text size="xs" c="dimmed">
          <code title={hash}>{hash.slice(0, HASH_DIGITS_SHOWN)}</code> · {publishedBy} ·{' '}
          <RelativeTime at={publishedAt} />
        </Text>
      </div>
      {!retiredAt && !brain.archived && (
        <Button variant="default" onClick={() => setDialog('retire')}>
          Retire
        </Button>
      )}
      <Button variant="default" onClick={() => setDialog('changes')}>
        Changes
      </Button>
      <Button variant="default" onClick={() => void download().catch(toastError)}>
        Export
      </Button>
      {dialog === 'changes' && (
        <Dialog title={`What version ${number} changed`} size="lg" onClose={close}>
          <Loaded read={diff}>{({ changes }) => <Changes changes={changes} />}</Loaded>
        </Dialog>
      )}
      {dialog === 'retire' && (
        <ConfirmDialog
          title={`Retire version ${number}?`}
          confirmLabel="Retire"
          onConfirm={() => change('agent.retire', target)}
          onClose={close}
        >
          It stays in the history, and never runs again. {afterRetiring(agent, number)}
        </ConfirmDialog>
      )}
    </Group>
  );
}

export function History({ agent }: { agent: AgentDetail }): ReactNode {
  if (agent.versions.length === 0) return <Text c="dimmed">It has never been published.</Text>;
  return (
    <ul className="rows">
      {agent.versions.map((version) => (
        <VersionRow key={version.number} agent={agent} version={version} />
      ))}
    </ul>
  );
}
