import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { durationText } from '#shared/activity.ts';
import type { CallDetail } from '#shared/contract/activity.ts';
import { CAUSES, DECISION_NAMES, OUTCOME_LABELS } from './labels.ts';

function Payload({ title, text }: { title: string; text: string | null }): ReactNode {
  if (text === null) return null;
  return (
    <Section title={title}>
      <CodeBlock label={title.toLowerCase()}>{text}</CodeBlock>
    </Section>
  );
}

function Entry({ entry }: { entry: CallDetail }): ReactNode {
  const { name, tone, meaning } = OUTCOME_LABELS[entry.outcome];
  return (
    <Stack>
      <Properties>
        <Property label="Tool">
          <ServerText>{entry.tool}</ServerText>
        </Property>
        <Property label="Connection">
          {entry.connection ?? 'None: the name led to no tool'}
          {entry.personal && ' (personal)'}
        </Property>
        <Property label="Person">{entry.actor}</Property>
        <Property label="Device">{entry.device ?? 'None: the app or the CLI'}</Property>
        <Property label="Time">{new Date(entry.at).toLocaleString()}</Property>
        <Property label="Took">{durationText(entry.durationMs)}</Property>
        <Property label="Decision">{DECISION_NAMES[entry.decision]}</Property>
        <Property label="Outcome">
          <Status tone={tone}>{name}</Status>
          <Text c="dimmed">{meaning}</Text>
        </Property>
        {entry.code && <Property label="Cause">{CAUSES[entry.code] ?? entry.code}</Property>}
      </Properties>
      <Payload title="Arguments" text={entry.arguments} />
      <Payload title="Result" text={entry.result} />
      {entry.isCut && <Text c="dimmed">Only the start was kept.</Text>}
      {entry.arguments === null && entry.result === null && (
        <Text c="dimmed">
          Arguments and results are kept only where a connection’s approval policy asks for it.
        </Text>
      )}
    </Stack>
  );
}

export function EntryDialog({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const read = useRead('activity.entry', { brain: useBrain().id, id });
  return (
    <Dialog title="Call details" size="lg" onClose={onClose}>
      <Loaded read={read}>{(entry) => <Entry entry={entry} />}</Loaded>
    </Dialog>
  );
}
