import { NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';

export interface Offer {
  kind: 'profile' | 'agent';
  id: string;
  label: string;
  environment?: string;
}

interface Props {
  disabled?: boolean;
  children: (offer: Offer) => ReactNode;
}

/** Asks which tool group or Agent a host is to get. */
export function OfferField({ disabled, children }: Props): ReactNode {
  const inBrain = { brain: useBrain().id };
  const profiles = useRead('profile.list', inBrain).lastData?.profiles;
  const agents = useRead('agent.list', inBrain).lastData?.agents ?? [];
  const [chosen, choose] = useState<string>();
  if (!profiles) return null;

  const personal: Offer = {
    kind: 'profile',
    id: PERSONAL_PROFILE,
    label: 'My personal connections',
  };
  const offers = [
    ...profiles.map(({ id, name, environment }): Offer => ({
      kind: 'profile',
      id,
      label: `Tool group: ${name}`,
      environment: environment?.id,
    })),
    ...agents
      .filter(({ version }) => version !== null)
      .map(({ id, name }): Offer => ({ kind: 'agent', id, label: `Agent: ${name}` })),
    personal,
  ];
  const offer = offers.find(({ id }) => id === chosen) ?? offers[0] ?? personal;
  return (
    <>
      <NativeSelect
        label="Tools to offer"
        data-autofocus
        disabled={disabled}
        data={offers.map(({ id, label }) => ({ value: id, label }))}
        value={offer.id}
        onChange={(event) => choose(event.target.value)}
      />
      {children(offer)}
    </>
  );
}
