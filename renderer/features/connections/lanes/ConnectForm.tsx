import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { useChange, useRead } from '#renderer/app/queries.ts';
import { DetailHeader } from '#renderer/ui/Detail.tsx';
import { useFocusOnProblem } from '#renderer/ui/field-problems.ts';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import type { Manifest } from '#shared/manifest.ts';
import { declaredTools } from '../../connectors/words.ts';
import { TRANSPORT_LABELS } from '../../inspector/Launch.tsx';
import { ConnectionFields, type Draft } from '../ConnectionFields.tsx';
import type { LaneProps } from './lane.ts';

interface Props extends Pick<LaneProps, 'scope' | 'onAdded'> {
  onBack: () => void;
}

function blankDraft({ name, url = '', placements }: Manifest): Draft {
  const placement = placements.includes('central') ? 'central' : (placements[0] ?? 'central');
  return {
    name,
    description: '',
    environment: null,
    target: url,
    placement,
    runner: null,
    credentialAlias: null,
    settings: {},
  };
}

function Form({ manifest, scope, onAdded, onBack }: Props & { manifest: Manifest }): ReactNode {
  const [draft, setDraft] = useState(() => blankDraft(manifest));
  const add = useChange('connection.add');
  const form = useFocusOnProblem(add.error);
  const edit = (patch: Partial<Draft>): void => setDraft((earlier) => ({ ...earlier, ...patch }));

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (add.pending) return;
    const connection = await add.run({ ...scope, ...draft, definition: manifest.key });
    if (connection) onAdded(connection);
  }

  return (
    <form ref={form} onSubmit={submit}>
      <Stack>
        <DetailHeader
          title={manifest.name}
          subtitle={`${TRANSPORT_LABELS[manifest.transport]} · ${declaredTools(manifest.tools.length)}`}
        />
        <ConnectionFields {...{ scope, manifest, draft, edit }} error={add.error} />
        <Stack className="sticky-actions" gap="xs">
          <ErrorNotice error={add.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onBack}>
              Back
            </Button>
            <Button type="submit" loading={add.pending}>
              Add connection
            </Button>
          </Group>
        </Stack>
      </Stack>
    </form>
  );
}

/** Configures a new connection of an approved connector. */
export function ConnectForm({ connector, ...props }: Props & { connector: string }): ReactNode {
  return (
    <Loaded read={useRead('definition.get', { key: connector })}>
      {({ manifest }) => <Form {...props} manifest={manifest} />}
    </Loaded>
  );
}
