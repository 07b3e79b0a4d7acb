import { Group, NativeSelect, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { Named } from '#shared/contract/fields.ts';
import { ConnectionPicker } from './ConnectionPicker.tsx';

export interface ProfileDraft {
  name: string;
  description: string;
  environment: string | null;
  connections: string[];
}

interface Props {
  draft: ProfileDraft;
  edit: (patch: Partial<ProfileDraft>) => void;
  environments: Named[];
  connections: ConnectionSummary[];
  /** The ids of the connections that the profile holds already. */
  held: string[];
}

export function ProfileFields({ draft, edit, environments, connections, held }: Props): ReactNode {
  const places = environments.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      <Group grow align="flex-start">
        <TextInput
          label="Name"
          required
          withAsterisk={false}
          data-autofocus
          value={draft.name}
          onChange={(event) => edit({ name: event.target.value })}
        />
        {places.length > 0 && (
          <NativeSelect
            label="Environment"
            data={[{ value: '', label: 'Brain-wide' }, ...places]}
            value={draft.environment ?? ''}
            onChange={(event) => edit({ environment: event.target.value || null })}
          />
        )}
      </Group>
      <Textarea
        label="Description"
        placeholder="Optional"
        rows={2}
        value={draft.description}
        onChange={(event) => edit({ description: event.target.value })}
      />
      <ConnectionPicker
        connections={connections}
        held={held}
        environment={draft.environment}
        value={draft.connections}
        onChange={(chosen) => edit({ connections: chosen })}
      />
    </>
  );
}
