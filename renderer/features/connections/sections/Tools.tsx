import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { ToolList } from '#renderer/ui/ToolList.tsx';
import type { CachedTool, CachedTools } from '#shared/contract/health.ts';
import { placeOf, type SectionProps } from './section.ts';

const DRIFT_LABELS = { added: 'New', changed: 'Changed', removed: 'Removed' };

function stateOf({ state, drift }: CachedTool, isWithdrawn: boolean): ReactNode {
  if (drift) return <Status tone="warning">{DRIFT_LABELS[drift]} · withheld</Status>;
  if (isWithdrawn) return <Status>Withdrawn</Status>;
  return state === 'offered' ? <Status tone="good">Offered</Status> : <Status>Filtered out</Status>;
}

function CachedList(props: CachedTools & { isWithdrawn: boolean }): ReactNode {
  const { tools, setAside, offers, isWithdrawn } = props;
  const rows = tools.map(({ tool }) => tool);
  const states = new Map(tools.map((cached) => [cached.tool.name, stateOf(cached, isWithdrawn)]));
  const uncarried = (['resources', 'prompts'] as const).filter((kind) => offers?.[kind]);
  return (
    <>
      <Section
        title="Cached tools"
        description={
          offers
            ? 'As of the last test that succeeded.'
            : 'The server has not been reached yet. Test the connection to see what it offers.'
        }
      >
        <ToolList tools={rows} aside={({ name }) => states.get(name)} />
        {uncarried.length > 0 && (
          <Text c="dimmed">
            The server also has {uncarried.join(' and ')}. Only tools are passed on.
          </Text>
        )}
      </Section>
      {setAside.length > 0 && (
        <Section title="Set aside" description="The server lists these, but they cannot be used.">
          <ul className="rows">
            {setAside.map(({ name, reason }, index) => (
              <li key={index} className="connection-fact">
                <code>
                  <ServerText>{name}</ServerText>
                </code>
                <ServerText>{reason}</ServerText>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

export function Tools(props: SectionProps): ReactNode {
  const read = useRead('connection.tools', placeOf(props));
  const isWithdrawn = props.connection.unavailable !== null;
  return (
    <Loaded read={read}>{(cached) => <CachedList {...cached} isWithdrawn={isWithdrawn} />}</Loaded>
  );
}
