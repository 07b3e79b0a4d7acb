import { Button, Stack, Text } from '@mantine/core';
import { Blocks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { FilterInput } from '#renderer/ui/FilterInput.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import type { DefinitionSummary } from '#shared/contract/definitions.ts';
import { AskOwner } from '../../connectors/AskOwner.tsx';
import { declaredTools } from '../../connectors/words.ts';
import { ConnectForm } from './ConnectForm.tsx';
import type { LaneProps } from './lane.ts';
import './lanes.css';

function obstacleOf(
  { enabled, allowPersonal }: DefinitionSummary,
  personal: boolean,
): string | null {
  if (!enabled) return 'Disabled by the owner';
  return personal && !allowPersonal ? 'The owner has not allowed personal use' : null;
}

interface TilesProps {
  definitions: DefinitionSummary[];
  personal: boolean;
  onChoose: (key: string) => void;
}

function Tiles({ definitions, personal, onChoose }: TilesProps): ReactNode {
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const matches = definitions.filter(({ key, name, description }) =>
    `${key} ${name} ${description}`.toLowerCase().includes(wanted),
  );
  const isBarred = (definition: DefinitionSummary): boolean =>
    obstacleOf(definition, personal) !== null;
  const shown = [...matches.filter((each) => !isBarred(each)), ...matches.filter(isBarred)];
  return (
    <Stack gap="sm">
      <FilterInput
        aria-label="Filter connectors"
        placeholder="Filter connectors"
        value={filter}
        onChange={setFilter}
      />
      <div className="tiles">
        {shown.map((definition) => {
          const { key, name, description, toolCount } = definition;
          const obstacle = obstacleOf(definition, personal);
          return (
            <button
              key={key}
              type="button"
              className="tile"
              disabled={obstacle !== null}
              onClick={() => onChoose(key)}
            >
              <Monogram name={name} size={32} />
              <div className="split-row-text">
                <Text fw={500} truncate>
                  {name}
                </Text>
                <Text size="xs" c="dimmed" truncate>
                  {obstacle ?? `${declaredTools(toolCount)} · ${description || key}`}
                </Text>
              </div>
            </button>
          );
        })}
      </div>
      {shown.length === 0 && (
        <Text c="dimmed" ta="center">
          No connector matches the filter.
        </Text>
      )}
    </Stack>
  );
}

export function RegisteredLane({ scope, onAdded, onLane }: LaneProps): ReactNode {
  const { isOwner } = useViewer().account;
  const list = useRead('definition.list', {});
  const [connector, setConnector] = useState<string | null>(null);
  if (connector)
    return <ConnectForm {...{ connector, scope, onAdded }} onBack={() => setConnector(null)} />;

  const empty = (
    <EmptyState
      icon={Blocks}
      title="No connectors yet"
      action={isOwner && <Button onClick={() => onLane('import')}>Import one</Button>}
    >
      {isOwner ? 'Approve one from a manifest, a command or a URL, then connect it.' : <AskOwner />}
    </EmptyState>
  );
  return (
    <Loaded read={list}>
      {({ definitions }) =>
        definitions.length === 0 ? (
          empty
        ) : (
          <Tiles definitions={definitions} personal={scope.personal} onChoose={setConnector} />
        )
      }
    </Loaded>
  );
}
