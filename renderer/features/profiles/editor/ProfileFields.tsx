import { Group, NativeSelect, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useViewer } from '#renderer/app/viewer.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { Named } from '#shared/contract/fields.ts';
import { LIMITS } from '#shared/limits.ts';
import { ConnectionChecklist } from './ConnectionChecklist.tsx';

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
  const { isAdmin } = useViewer();
  const places = environments.map(({ id, name }) => ({ value: id, label: name }));

  function obstacleTo({ id, environment, restricted }: ConnectionSummary): string | null {
    if (environment && environment.id !== draft.environment) return `Only in ${environment.name}`;
    return restricted && !isAdmin && !held.includes(id) ? 'Restricted: ask an admin' : null;
  }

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
      <ConnectionChecklist
        label="Connections"
        connections={connections}
        limit={LIMITS.connectionsPerProfile}
        obstacleTo={obstacleTo}
        value={draft.connections}
        onChange={(chosen) => edit({ connections: chosen })}
      />
    </>
  );
}
