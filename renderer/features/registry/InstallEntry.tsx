import { Button, Group, Loader, NativeSelect, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { CommunityServer } from '#shared/contract/registry.ts';
import type { LaneProps } from '../connections/lanes/lane.ts';
import { AskOwner } from '../connectors/AskOwner.tsx';
import { type Draft, DraftReview } from './DraftReview.tsx';
import { Marks } from './Marks.tsx';
import { RemoteForm } from './RemoteForm.tsx';
import { useLiveWays } from './useLiveWays.ts';

interface Props extends LaneProps {
  server: CommunityServer;
  onBack: () => void;
}

function Heading({ server }: { server: CommunityServer }): ReactNode {
  return (
    <Stack gap="xs">
      <Group gap="sm" wrap="nowrap">
        <Monogram name={server.title} size={40} />
        <Stack gap={0} flex={1}>
          <Text component="h3" size="lg" fw={600}>
            {server.title}
          </Text>
          <Text size="xs" c="dimmed">
            {server.name} · {server.version}
          </Text>
        </Stack>
      </Group>
      <Marks server={server} />
      <Text c="dimmed">{server.description}</Text>
    </Stack>
  );
}

/** From a search result to a connection, by way of the live entry. */
export function InstallEntry({ server, onBack, ...lane }: Props): ReactNode {
  const { account } = useViewer();
  const { ways, error } = useLiveWays(server);
  const [chosen, setChosen] = useState<number | null>(null);
  const [draft, setDraft] = useState<Draft | null>(null);
  const index = chosen ?? Math.max(0, ways?.findIndex(({ obstacle }) => !obstacle) ?? 0);
  const drafting = useAction(async () => {
    const { name, fingerprint } = server;
    const made = await call('registry.draft', { server: name, fingerprint, way: index });
    setDraft({ ...made, name, report: await call('manifest.inspect', { text: made.text }) });
  });
  if (draft) return <DraftReview {...lane} draft={draft} onChange={setDraft} />;

  const way = ways?.[index];
  const usable = way?.obstacle ? undefined : way;
  const back = (
    <Button variant="default" onClick={onBack}>
      Back
    </Button>
  );
  return (
    <Stack maw="36rem" mx="auto" pt="xs" className="wraps-anywhere">
      <Heading server={server} />
      {!ways && !error && <Loader size="sm" mx="auto" aria-label="Reading the live entry" />}
      <ErrorNotice error={error ?? drafting.error} />
      {way && (
        <Notice title={way.kind === 'remote' ? 'Connects to' : 'Would run this program'}>
          <ServerText>{way.label}</ServerText>
          <Text size="xs" mt={4}>
            Anyone can publish to the registry. Add only what you trust.
          </Text>
        </Notice>
      )}
      {ways && ways.length > 1 && (
        <NativeSelect
          label="Reach it by"
          data={ways.map(({ label }, at) => ({ label, value: String(at) }))}
          value={String(index)}
          onChange={(event) => setChosen(Number(event.target.value))}
        />
      )}
      {way?.obstacle && <Notice tone="bad">{way.obstacle}</Notice>}
      {usable?.kind === 'package' && !account.isOwner && (
        <Notice>
          <AskOwner />
        </Notice>
      )}
      {usable?.kind === 'remote' ? (
        <RemoteForm
          key={index}
          {...lane}
          {...{ server, back }}
          way={index}
          fields={usable.fields}
        />
      ) : (
        <Group justify="flex-end" gap="xs">
          {back}
          {usable && account.isOwner && (
            <Button loading={drafting.pending} onClick={() => drafting.run()}>
              Review a draft manifest
            </Button>
          )}
        </Group>
      )}
    </Stack>
  );
}
