import { NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Offer } from './offers.ts';

interface Props {
  offer: Offer;
  /** Gets the offer with the environment that a host has to name. */
  children: (offer: Offer) => ReactNode;
}

/** The environments to which the viewer's Use of an Agent's connections is confined. */
function useAgentEnvironments({ kind, id }: Offer): Named[] {
  const brain = useBrain().id;
  const agent = useRead('agent.get', kind === 'agent' ? { brain, agent: id } : null).lastData;
  const all = agent?.published?.connections.flatMap(({ environments }) => environments) ?? [];
  return [...new Map(all.map((environment) => [environment.id, environment])).values()];
}

/** Asks in which environment a host is to run an Agent, if that Agent needs one. */
export function EnvironmentField({ offer, children }: Props): ReactNode {
  const choices = useAgentEnvironments(offer);
  const [chosen, choose] = useState<string>();
  const environment = offer.environment ?? choices.find(({ id }) => id === chosen) ?? choices[0];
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
      {children({ ...offer, environment })}
    </>
  );
}
