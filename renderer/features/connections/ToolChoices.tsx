import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { FilterInput } from '#renderer/ui/FilterInput.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';

/** A list longer than this gets a search. */
const SHORT_LIST = 8;

interface Props {
  names: string[];
  notes?: Map<string, string>;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function ToolChoices({ names, notes, chosen, onChange }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const shown = names.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const ticked = new Set(chosen);
  const areAllTicked = shown.every((name) => ticked.has(name));

  function tick(some: string[], isOn: boolean): void {
    const others = chosen.filter((name) => !some.includes(name));
    onChange(isOn ? [...others, ...some] : others);
  }

  return (
    <Stack gap="xs">
      {names.length > SHORT_LIST && (
        <Group gap="xs" wrap="nowrap">
          <FilterInput
            flex={1}
            aria-label="Search tools"
            placeholder={`Search · ${chosen.length} of ${names.length} chosen`}
            value={search}
            onChange={setSearch}
          />
          <Button
            variant="default"
            disabled={shown.length === 0}
            onClick={() => tick(shown, !areAllTicked)}
          >
            {areAllTicked ? 'Clear' : 'Choose'} these {shown.length}
          </Button>
        </Group>
      )}
      <ul className="rows connection-choices" aria-label="Tools to choose from">
        {shown.map((name) => (
          <Group component="li" key={name} justify="space-between" wrap="nowrap">
            <Checkbox
              label={
                <code>
                  <ServerText>{name}</ServerText>
                </code>
              }
              checked={ticked.has(name)}
              onChange={(event) => tick([name], event.target.checked)}
            />
            <Text size="xs" c="dimmed" flex="none">
              {notes?.get(name)}
            </Text>
          </Group>
        ))}
        {shown.length === 0 && <li>No tool matches the search.</li>}
      </ul>
    </Stack>
  );
}
