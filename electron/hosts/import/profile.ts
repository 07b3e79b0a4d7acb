import { requireMember } from '#electron/access/membership.ts';
import { connectionsOfProfile } from '#electron/catalogue/connection-rows.ts';
import { grantHandlers, setGrant } from '#electron/catalogue/grants.ts';
import { findProfile, type ProfileRow } from '#electron/catalogue/profile-rows.ts';
import { describeProfile } from '#electron/catalogue/profile-views.ts';
import { createProfile, profileHandlers } from '#electron/catalogue/profiles.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';

/** Leaves the rest of the caller's own grant as it is. */
function grantOwnUse(context: Context, where: { brain: string; profile: string }): void {
  const { name } = context.caller.account;
  const { grants, revision } = grantHandlers['grant.list'](context, where);
  const own = grants.find(
    ({ subject, expired }) => !expired && subject.kind === 'user' && subject.name === name,
  );
  setGrant(context, {
    ...where,
    subject: { kind: 'user', name },
    rights: { manage: false, share: false, ...own?.rights, use: true },
    expiresAt: own?.expiresAt,
    revision,
  });
}

export function fillProfile(context: Context, input: Parsed<'hostImport.profile'>): ProfileDetail {
  const { store } = context;
  const brain = requireMember(context, input.brain);
  const existing = findProfile(store, brain.id, input.name);
  const held = existing ? connectionsOfProfile(store, existing.id).map(({ id }) => id) : [];
  const fields = { brain: brain.id, connections: [...held, ...input.connections] };
  const profile = existing
    ? profileHandlers['profile.update'](context, {
        ...fields,
        profile: existing.id,
        revision: existing.revision,
      })
    : createProfile(context, { ...fields, name: input.name });
  if (!input.grantUse || profile.rights.use) return profile;
  grantOwnUse(context, { brain: brain.id, profile: profile.id });
  return describeProfile(context, brain, findProfile(store, brain.id, profile.id) as ProfileRow);
}
