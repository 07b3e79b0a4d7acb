import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { ProfileSummary } from '#shared/contract/profiles.ts';

/** What a host is to get: a tool group or an Agent. */
export interface Offer extends Named {
  kind: 'profile' | 'agent';
  /** A tool group's, which a host has to name. */
  environment?: Named | null;
}

export interface OfferChoice extends Offer {
  label: string;
  /** Whether the viewer's hosts would get nothing from it. */
  isBarred?: boolean;
}

export const PERSONAL_OFFER: OfferChoice = {
  kind: 'profile',
  id: PERSONAL_PROFILE,
  name: PERSONAL_PROFILE,
  label: 'My personal connections',
};

function profileChoice({ id, name, environment, enabled, rights }: ProfileSummary): OfferChoice {
  const obstacle = enabled ? !rights.use && 'no Use' : 'disabled';
  const label = obstacle ? `Tool group (${obstacle}): ${name}` : `Tool group: ${name}`;
  return { kind: 'profile', id, name, environment, label, isBarred: obstacle !== false };
}

/** All that the viewer could give a host. What they can use comes first. */
export function useOffers(): { offers: OfferChoice[] | undefined; error: Error | null } {
  const inBrain = { brain: useBrain().id };
  const profiles = useRead('profile.list', inBrain);
  const agents = useRead('agent.list', inBrain);
  const error = profiles.error ?? agents.error;
  if (!profiles.lastData || !agents.lastData) return { offers: undefined, error };

  const groups = profiles.lastData.profiles.map(profileChoice);
  const published = agents.lastData.agents
    .filter(({ version }) => version !== null)
    .map(({ id, name }): OfferChoice => ({ kind: 'agent', id, name, label: `Agent: ${name}` }));
  const offers = [
    ...groups.filter(({ isBarred }) => !isBarred),
    ...published,
    PERSONAL_OFFER,
    ...groups.filter(({ isBarred }) => isBarred),
  ];
  return { offers, error };
}

/** The options of `braincat mcp` that name an offer. By id, so that renaming breaks nothing. */
export function offerOptions(brain: Named, { kind, id, environment }: Offer): string[] {
  const options = ['--brain', brain.id, `--${kind}`, id];
  return environment ? [...options, '--environment', environment.id] : options;
}
