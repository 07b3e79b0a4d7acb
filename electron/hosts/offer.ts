import { requireActive, requireMember } from '#electron/access/membership.ts';
import { requireAgent } from '#electron/agents/agent-rows.ts';
import { connectionsOf, contentFor, requireVersion } from '#electron/agents/version-rows.ts';
import {
  connectionById,
  type ConnectionRow,
  connectionsInScope,
  connectionsOfProfile,
} from '#electron/catalogue/connection-rows.ts';
import { requireVisibleProfile } from '#electron/catalogue/rights.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { nameKey } from '#electron/store/values.ts';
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

export function resolveOffer(context: Context, input: Parsed<'host.preview'>): Offer {
  const { store, caller } = context;
  const reference = input.profile ?? input.agent;
  if (reference === undefined || (input.profile && input.agent)) {
    throw new Refusal('invalid', 'Name either a profile or an Agent for the host.');
  }
  const brain = requireMember(context, input.brain);
  requireActive(brain);
  const usual = { kind: 'profile', brainId: brain.id, environmentId: null } as const;

  if (input.agent) {
    const agent = requireAgent(store, brain, reference);
    const attached = connectionsOf(contentFor(caller.account.id, requireVersion(store, agent)));
    const connections = attached.flatMap(({ id }) => connectionById(store, id) ?? []);
    return { ...usual, kind: 'agent', id: agent.id, name: agent.name, connections, warnings: [] };
  }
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
