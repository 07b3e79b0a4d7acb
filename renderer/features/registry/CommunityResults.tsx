import { Button, Group, Loader, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useId } from 'react';
import { useChange } from '#renderer/app/queries.ts';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { CommunityServer, MirrorState } from '#shared/contract/registry.ts';
import { count } from '#shared/words.ts';
import { Marks } from './Marks.tsx';
import { useCommunitySearch } from './useMirror.ts';

const TYPING_MS = 120;

interface Props {
  query: string;
  onChoose: (server: CommunityServer) => void;
}

function SyncProgress({ mirror }: { mirror: MirrorState }): ReactNode {
  return (
    <Group gap="xs" role="status" wrap="nowrap">
      <Loader size={12} />
      <Text size="xs" c="dimmed">
        {mirror.syncedAt
          ? 'Checking the registry for changes…'
          : `The first search downloads the public list: ${count(mirror.entries, 'server')} so far. The registry is not told what you type.`}
      </Text>
    </Group>
  );
}

function Trouble({ title, cause }: { title: string; cause: string }): ReactNode {
  const sync = useChange('registry.sync');
  const retry = (
    <Button variant="default" loading={sync.pending} onClick={() => sync.run({})}>
      Try again
    </Button>
  );
  return (
    <Notice tone="warning" title={title} action={retry}>
      {cause} The catalog and the other ways to add a server still work.
    </Notice>
  );
}

function ServerRow({
  server,
  onChoose,
}: { server: CommunityServer } & Pick<Props, 'onChoose'>): ReactNode {
  return (
    <button type="button" className="tile community-server" onClick={() => onChoose(server)}>
      <Monogram name={server.title} size={34} />
      <span>
        <Text span display="block" truncate>
          <Text span fw={600} mr={6}>
            {server.title}
          </Text>{' '}
          <Text span size="xs" c="dimmed">
            {server.name}
          </Text>
        </Text>
        <Text span display="block" size="xs" c="dimmed" truncate>
          {server.description}
        </Text>
      </span>
      <Marks server={server} />
    </button>
  );
}

export function CommunityResults({ query, onChoose }: Props): ReactNode {
  const heading = useId();
  const [text] = useDebouncedValue(query, TYPING_MS);
  const { data, error } = useCommunitySearch(text);
  const { results = [], unavailable, mirror } = (error ? undefined : data) ?? {};
  const cause = error?.message ?? unavailable ?? mirror?.failure;
  const isUsable = mirror !== undefined && mirror.entries > 0;
  const limitation = unavailable ? 'Showing the built-in index' : 'The list may be out of date';
  return (
    <section className="recipes community" aria-labelledby={heading}>
      <h3 id={heading}>From the community registry</h3>
      {cause && (
        <Trouble title={isUsable ? limitation : 'Community search is unavailable'} cause={cause} />
      )}
      {mirror?.syncing && <SyncProgress mirror={mirror} />}
      {results.map((server) => (
        <ServerRow key={server.name} server={server} onChoose={onChoose} />
      ))}
      {mirror && !mirror.syncing && !cause && results.length === 0 && (
        <Text c="dimmed">No community server matches.</Text>
      )}
    </section>
  );
}
