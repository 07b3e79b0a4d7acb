import { NativeSelect, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call, change, useRead } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { toast } from '#renderer/ui/toast.ts';
import type { ProfileSummary } from '#shared/contract/profiles.ts';
import type { Subject } from './sections/section.ts';

/** The tool groups that the viewer manages, and that could hold the connection but do not. */
export function useJoinableProfiles({ scope, connection }: Subject): ProfileSummary[] {
  const read = useRead('profile.list', scope.personal ? null : { brain: scope.brain });
  const { environment, profiles: holders } = connection;
  return (read.lastData?.profiles ?? [])
    .filter(({ id, rights }) => rights.manage && !holders.some((holder) => holder.id === id))
    .filter((profile) => !environment || environment.id === profile.environment?.id);
}

export function AddToProfile({
  onClose,
  ...subject
}: Subject & { onClose: () => void }): ReactNode {
  const { scope, connection } = subject;
  const profiles = useJoinableProfiles(subject);
  const [chosen, setChosen] = useState(profiles[0]?.id ?? '');

  async function add(): Promise<void> {
    const target = { brain: scope.brain, profile: chosen };
    const { name, revision, connections: held } = await call('profile.get', target);
    const connections = [...new Set([...held, connection].map(({ id }) => id))];
    await change('profile.update', { ...target, revision, connections });
    toast(`Added to ${name}.`);
  }

  return (
    <FormDialog title="Add to a tool group" submitLabel="Add" onSubmit={add} onClose={onClose}>
      <NativeSelect
        label="Tool group"
        data-autofocus
        data={profiles.map(({ id, name }) => ({ value: id, label: name }))}
        value={chosen}
        onChange={(event) => setChosen(event.target.value)}
      />
      <Text c="dimmed">Everyone who has Use on that group gets this connection’s tools.</Text>
    </FormDialog>
  );
}
