import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { ProfileSummary } from '#shared/contract/profiles.ts';

export function useVisibleProfiles(): ProfileSummary[] {
  const { brain } = useViewer();
  return useRead('profile.list', brain && { brain: brain.id }).lastData?.profiles ?? [];
}

/** By id. With neither, a device has no limit. */
export interface Limit {
  profile?: string;
  agent?: string;
}

interface Props {
  value: Limit;
  onChange: (limit: Limit) => void;
}

export function LimitField({ value, onChange }: Props): ReactNode {
  const { brain } = useViewer();
  const profiles = useVisibleProfiles();
  const agents = useRead('agent.list', brain && { brain: brain.id }).lastData?.agents ?? [];
  if (!brain) return null;
  const ofProfiles = profiles.map(({ id, name, rights }) => ({
    value: id,
    label: rights.use ? `Only ${name}` : `Only ${name} (you lack Use)`,
  }));
  const ofAgents = agents.map(({ id, name, version }) => ({
    value: id,
    label: `Only the Agent ${name}${version === null ? ' (not published)' : ''}`,
  }));
  const options = [
    { value: '', label: 'Every tool group I can use, in any Brain' },
    ...ofProfiles,
    { value: PERSONAL_PROFILE, label: 'Only my personal connections' },
    ...ofAgents,
  ];

  function choose(id: string): void {
    const isAgent = agents.some((agent) => agent.id === id);
    onChange(isAgent ? { agent: id } : { profile: id || undefined });
  }

  return (
    <NativeSelect
      label="May reach"
      data={options}
      value={value.agent ?? value.profile ?? ''}
      onChange={(event) => choose(event.target.value)}
    />
  );
}
