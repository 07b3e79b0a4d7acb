import { namedEnvironment } from '#electron/access/environments.ts';
import { type Membership, requireActive, requireMember } from '#electron/access/membership.ts';
import { requireAgent } from '#electron/agents/agent-rows.ts';
import { placesOfUse } from '#electron/agents/use.ts';
import { connectionsOf, contentFor, requireVersion } from '#electron/agents/version-rows.ts';
import {
  connectionById,
  type ConnectionRow,
  connectionsInScope,
  connectionsOfProfile,
} from '#electron/catalogue/connection-rows.ts';
import { fitsEnvironment } from '#electron/catalogue/profile-rows.ts';
import { requireVisibleProfile } from '#electron/catalogue/rights.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { named, nameKey } from '#electron/store/values.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';

/** The profile or Agent that a host is to get. */
export interface Offer extends Named {
  kind: 'profile' | 'agent';
  brainId: string;
  environmentId: string | null;
  connections: ConnectionRow[];
  warnings: string[];
}

/** A host names one environment, so it is the one in which most of the connections can be used. */
function offerAgent(context: Context, brain: Membership, reference: string): Offer {
  const { store, caller } = context;
  const agent = requireAgent(store, brain, reference);
  const attached = connectionsOf(contentFor(caller.account.id, requireVersion(store, agent)))
    .flatMap(({ id }) => connectionById(store, id) ?? [])
    .map((connection) => ({ connection, places: placesOfUse(context, brain, connection) }));
  const usableIn = (environmentId: string | null): ConnectionRow[] =>
    attached
      .filter(({ places }) => places.some((held) => fitsEnvironment({ environmentId }, held)))
      .map(({ connection }) => connection);
  const environmentId = attached
    .flatMap(({ places }) => places.map((held) => held.environmentId))
    .reduce((best, other) => (usableIn(other).length > usableIn(best).length ? other : best), null);

  const connections = usableIn(environmentId);
  const warnings = attached
    .filter(({ connection }) => !connections.includes(connection))
    .map(({ connection: { name }, places }) =>
      places.length > 0
        ? `The host gets no tools of "${name}", which you can use only in another environment.`
        : `The host gets no tools of "${name}" until you have Use on an enabled profile that holds it.`,
    );
  const environment = namedEnvironment(store, environmentId);
  if (environment) warnings.push(`The host works in the environment "${environment.name}".`);
  return {
    ...named(agent),
    kind: 'agent',
    brainId: brain.id,
    environmentId,
    connections,
    warnings,
  };
}

export function resolveOffer(context: Context, input: Parsed<'host.preview'>): Offer {
  const { store, caller } = context;
  const reference = input.profile ?? input.agent;
  if (reference === undefined || (input.profile && input.agent)) {
    throw new Refusal('invalid', 'Name either a profile or an Agent for the host.');
  }
  const brain = requireMember(context, input.brain);
  requireActive(brain);
  const usual = { kind: 'profile', brainId: brain.id, environmentId: null } as const;

  if (input.agent) return offerAgent(context, brain, reference);
  if (nameKey(reference) === PERSONAL_PROFILE) {
    const connections = connectionsInScope(store, caller.account.id);
    return { ...usual, id: PERSONAL_PROFILE, name: PERSONAL_PROFILE, connections, warnings: [] };
  }
  const { profile, effective } = requireVisibleProfile(context, brain, reference);
  const { id, name, environmentId } = profile;
  const warnings: string[] = [];
  if (!effective.use)
    warnings.push(`The host gets no tools until you are granted Use on "${name}".`);
  if (!profile.enabled) warnings.push(`The host gets no tools while "${name}" is disabled.`);
  const connections = connectionsOfProfile(store, id);
  return { ...usual, id, name, environmentId, connections, warnings };
}
