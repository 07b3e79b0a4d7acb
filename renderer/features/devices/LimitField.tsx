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

interface Props {
  /** A profile's id, or undefined for no limit. */
  value: string | undefined;
  onChange: (profile: string | undefined) => void;
}

export function LimitField({ value, onChange }: Props): ReactNode {
  const { brain } = useViewer();
  const profiles = useVisibleProfiles();
  if (!brain) return null;
  const options = [
    { value: '', label: 'Every tool group I can use, in any Brain' },
    ...profiles.map(({ id, name, rights }) => ({
      value: id,
      label: rights.use ? `Only ${name}` : `Only ${name} (you lack Use)`,
    })),
    { value: PERSONAL_PROFILE, label: 'Only my personal connections' },
  ];
  return (
    <NativeSelect
      label="May reach"
      data={options}
      value={value ?? ''}
      onChange={(event) => onChange(event.target.value || undefined)}
    />
  );
}
