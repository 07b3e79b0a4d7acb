import { namedEnvironment } from '#electron/access/environments.ts';
import { type Membership, requireMember } from '#electron/access/membership.ts';
import type { Context, Handlers, Moment } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import type { Rights } from '#shared/contract/grants.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { ProfileDetail, ProfileSummary } from '#shared/contract/profiles.ts';
import { byName } from '#shared/name-order.ts';
import { connectionsOfProfile } from './connection-rows.ts';
import { summariseConnection } from './connection-views.ts';
import { type ProfileRow, profilesOfBrain } from './profile-rows.ts';
import { hasAnyRight, requireVisibleProfile, standingOf } from './rights.ts';
import { countTools, estimateTokens, shelvesOf } from './shelves.ts';

function summarise(store: Store, profile: ProfileRow, rights: Rights): ProfileSummary {
  const { id, name, description, revision } = profile;
  const shelves = shelvesOf(store, { profileId: id });
  return {
    id,
    name,
    description,
    environment: namedEnvironment(store, profile.environmentId),
    enabled: !!profile.enabled,
    connectionCount: shelves.length,
    toolCount: countTools(shelves),
    tokenEstimate: estimateTokens(store, id),
    rights,
    revision,
  };
}

export function describeProfile(
  moment: Moment,
  brain: Membership,
  profile: ProfileRow,
): ProfileDetail {
  const { store } = moment;
  const { effective, sources } = standingOf(moment, brain, profile.id);
  const connections = byName(connectionsOfProfile(store, profile.id));
  return {
    ...summarise(store, profile, effective),
    connections: connections.map((connection) => summariseConnection(store, connection)),
    sources,
  };
}

function listProfiles(context: Context, input: Parsed<'profile.list'>): Output<'profile.list'> {
  const brain = requireMember(context, input.brain);
  const profiles = profilesOfBrain(context.store, brain.id).flatMap((profile) => {
    const { effective } = standingOf(context, brain, profile.id);
    return hasAnyRight(effective) ? [summarise(context.store, profile, effective)] : [];
  });
  return { profiles: byName(profiles) };
}

function getProfile(context: Context, input: Parsed<'profile.get'>): ProfileDetail {
  const brain = requireMember(context, input.brain);
  const { profile } = requireVisibleProfile(context, brain, input.profile);
  return describeProfile(context, brain, profile);
}

export const profileViewHandlers = {
  'profile.list': listProfiles,
  'profile.get': getProfile,
} satisfies Partial<Handlers>;
