import { Button, Checkbox, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { useChange, useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { LIMITS } from '#shared/limits.ts';
import { StepActions } from './StepActions.tsx';

const MOST = LIMITS.connectionsPerProfile;

interface Props {
  connections: ConnectionSummary[];
  /** What an earlier visit to this step made. */
  saved: ProfileDetail | null;
  onSkip: () => void;
  onNext: (profile: ProfileDetail) => void;
}

function firstTicks(connections: ConnectionSummary[], saved: ProfileDetail | null): string[] {
  const ids = connections.map(({ id }) => id);
  if (!saved) return ids.slice(0, MOST);
  return ids.filter((id) => saved.connections.some((held) => held.id === id));
}

export function ProfileStep({ connections, saved, onSkip, onNext }: Props): ReactNode {
  const brain = useBrain().id;
  const [name, setName] = useState(saved?.name ?? 'My tools');
  const [held, setHeld] = useState(firstTicks(connections, saved));
  const [grantUse, setGrantUse] = useState(saved?.rights.use ?? false);
  const save = useChange('hostImport.profile');
  const namesake = useRead('profile.list', { brain }).data?.profiles.find(
    (profile) => profile.name.toLowerCase() === name.trim().toLowerCase(),
  );

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    const profile = await save.run({ brain, name, connections: held, grantUse });
    if (profile) onNext(profile);
  }

  return (
    <Stack component="form" onSubmit={submit}>
      <Text c="dimmed">A tool group is what a host is given, and what people are granted.</Text>
      <TextInput
        label="Name"
        required
        withAsterisk={false}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      {namesake && !save.pending && (
        <Notice>
          This tool group exists. The connections join it, and whoever has Use on it gets their
          tools.
        </Notice>
      )}
      <Checkbox
        className="import-grant"
        label="Grant me Use"
        description="Lets you and your hosts see and call these tools. Nobody has Use until it is granted, not even the owner."
        checked={grantUse}
        onChange={(event) => setGrantUse(event.target.checked)}
      />
      <Checkbox.Group
        label="Connections"
        description={
          connections.length > MOST &&
          `A tool group holds at most ${MOST}. Put the others in a second one, under Tool groups.`
        }
        value={held}
        onChange={setHeld}
      >
        <SimpleGrid cols={3} spacing="xs" mt="xs">
          {connections.map(({ id, name: label }) => (
            <Checkbox
              key={id}
              value={id}
              label={label}
              disabled={held.length >= MOST && !held.includes(id)}
            />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
      <StepActions notice={<ErrorNotice error={save.error} />}>
        <Button variant="default" onClick={onSkip}>
          Finish without one
        </Button>
        <Button type="submit" disabled={held.length === 0} loading={save.pending}>
          {namesake ? 'Save tool group' : 'Create tool group'}
        </Button>
      </StepActions>
    </Stack>
  );
}
