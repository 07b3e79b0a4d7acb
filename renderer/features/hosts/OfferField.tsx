import { Anchor, NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { link } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import type { HostLink } from '#shared/contract/hosts.ts';
import { type Offer, PERSONAL_OFFER, useOffers } from './offers.ts';

interface Props {
  /** What the host has now, which is then the first choice. */
  present?: HostLink['offers'];
  disabled?: boolean;
  children: (offer: Offer) => ReactNode;
}

function NoToolGroup(): ReactNode {
  return (
    <Notice title="You have no tool group to use yet">
      {useViewer().isAdmin ? (
        <>
          Make one, or grant yourself Use on one, under{' '}
          <Anchor href={link('profiles')} inherit underline="always">
            Tool groups
          </Anchor>
          .
        </>
      ) : (
        'Ask an admin of this Brain to grant you Use on one.'
      )}
    </Notice>
  );
}

/** Asks which tool group or Agent a host is to get. */
export function OfferField({ present, disabled, children }: Props): ReactNode {
  const { offers, error } = useOffers();
  const [chosen, choose] = useState<string>();
  if (!offers) return <ErrorNotice error={error} />;

  const offer =
    offers.find(({ id }) => id === chosen) ??
    offers.find(({ kind, name }) => kind === present?.kind && name === present.name) ??
    offers[0] ??
    PERSONAL_OFFER;
  const hasToolGroup = offers.some(
    (other) => other.kind === 'profile' && other !== PERSONAL_OFFER && !other.isBarred,
  );
  return (
    <>
      {!hasToolGroup && !disabled && <NoToolGroup />}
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
