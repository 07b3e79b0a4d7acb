import { NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import type { Named } from '#shared/contract/fields.ts';
import { type Offer, offerOptions } from './offers.ts';

interface Props {
  offer: Offer;
  /** How the host starts `braincat mcp`. The options that name the offer are added to it. */
  launch: { command: string; args: string[] };
}

/** The environments to which the viewer's Use of an Agent's connections is confined. */
function useAgentEnvironments({ kind, id }: Offer): Named[] {
  const brain = useBrain().id;
  const agent = useRead('agent.get', kind === 'agent' ? { brain, agent: id } : null).lastData;
  const all = agent?.published?.connections.flatMap(({ environments }) => environments) ?? [];
  return [...new Map(all.map((environment) => [environment.id, environment])).values()];
}

/** An entry for a person to paste into a host's config. */
export function PastedEntry({ offer, launch }: Props): ReactNode {
  const brain = useBrain();
  const choices = useAgentEnvironments(offer);
  const [chosen, choose] = useState<string>();
  const environment = offer.environment ?? choices.find(({ id }) => id === chosen) ?? choices[0];

  const args = [...launch.args, ...offerOptions(brain, { ...offer, environment })];
  const config = { mcpServers: { braincat: { ...launch, args } } };
  return (
    <>
      {choices.length > 0 && (
        <NativeSelect
          label="Environment"
          description="A host works in one, and some of this Agent’s connections need it."
          data={choices.map(({ id, name }) => ({ value: id, label: name }))}
          value={environment?.id}
          onChange={(event) => choose(event.target.value)}
        />
      )}
      <CodeBlock label="entry">{JSON.stringify(config, null, 2)}</CodeBlock>
    </>
  );
}
