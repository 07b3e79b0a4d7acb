import { Button, Group, PasswordInput, Stack, Text } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { RecipeSummary } from '#shared/contract/lanes.ts';
import { AddError } from '../AddError.tsx';
import { Encrypted } from '../Encrypted.tsx';
import type { LaneProps } from '../lane.ts';
import { useAddServer } from '../useAddServer.ts';
import { RecipeMark } from './RecipeTiles.tsx';

interface Props extends LaneProps {
  recipe: RecipeSummary;
  onBack: () => void;
}

export function KeyForm({ recipe, onBack, ...lane }: Props): ReactNode {
  const [secrets, setSecrets] = useState<Record<string, string>>({});
  const adding = useAddServer(lane);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (adding.pending) return;
    const input = { ...lane.scope, recipe: recipe.key, secrets };
    void adding.run({ add: () => change('catalog.add', input), oauth: false });
  }

  return (
    <form onSubmit={submit}>
      <Stack maw="26rem" mx="auto" py="lg" className="wraps-anywhere">
        <Stack gap={2} align="center" ta="center">
          <RecipeMark recipe={recipe} size={48} />
          <Text component="h3" size="lg" fw={600} mt="xs">
            Connect {recipe.name}
          </Text>
          <Text c="dimmed">Your key is sent only to {new URL(recipe.url).host}.</Text>
        </Stack>
        {recipe.note && <Notice>{recipe.note}</Notice>}
        {recipe.credentials.map(({ secret, label, hint }, index) => (
          <PasswordInput
            key={secret}
            label={label}
            description={hint}
            required
            withAsterisk={false}
            autoComplete="off"
            autoFocus={index === 0}
            value={secrets[secret] ?? ''}
            onChange={(event) => setSecrets({ ...secrets, [secret]: event.target.value })}
          />
        ))}
        <Encrypted />
        <AddError error={adding.error} needsVault onUnlocked={adding.reset} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onBack}>
            Back
          </Button>
          <Button type="submit" loading={adding.pending}>
            Add server
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
