import { namedEnvironment } from '#electron/access/environments.ts';
import type { Membership } from '#electron/access/membership.ts';
import type { AccountCaller } from '#electron/dispatch/caller.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { nameKey } from '#electron/store/values.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import { Refusal } from '#shared/errors.ts';
import { fitsEnvironment, type ProfileRow } from './profile-rows.ts';
import { requireProfile } from './rights.ts';
import type { Collection } from './shelves.ts';

export interface UseRequest {
  brain: Membership;
  profile: string;
  environmentId: string | null;
}

export function requireInUse(brain: Pick<Membership, 'name' | 'archived'>): void {
  if (!brain.archived) return;
  throw new Refusal(
    'forbidden',
    `"${brain.name}" is archived, so its tools cannot be used. Its owner can restore it.`,
  );
}

export function requireSwitchedOn(profile: ProfileRow): void {
  if (profile.enabled) return;
  throw new Refusal(
    'forbidden',
    `The profile "${profile.name}" is disabled. Anyone with Manage on it can enable it.`,
  );
}

export function requireEnvironmentOf(
  store: Store,
  profile: ProfileRow,
  environmentId: string | null,
): void {
  if (fitsEnvironment({ environmentId }, profile)) return;
  const name = namedEnvironment(store, profile.environmentId)?.name;
  throw new Refusal(
    'forbidden',
    `"${profile.name}" can be used only in the environment "${name}". Name that environment.`,
  );
}

/** Leave `id` out to ask about the Brain alone. */
export function requireWithinLimit(caller: AccountCaller, brainId: string, id?: string): void {
  const limit = caller.kind === 'device' ? caller.device.limit : null;
  if (!limit || (limit.brainId === brainId && (id === undefined || id === limit.id))) return;
  throw new Refusal(
    'forbidden',
    'This device is limited to another profile or Agent. Check the name, which may have changed, or pair a device for this.',
  );
}

/** Decides whether a caller may use a profile now. Discovery and calls both stand on this. */
export function requireUse(
  context: Moment & { caller: AccountCaller },
  { brain, profile: reference, environmentId }: UseRequest,
): Collection {
  const { store, caller } = context;
  requireInUse(brain);
  if (nameKey(reference) === PERSONAL_PROFILE) {
    requireWithinLimit(caller, brain.id, PERSONAL_PROFILE);
    return { accountId: caller.account.id };
  }
  const profile = requireProfile(context, brain, reference, 'use');
  requireWithinLimit(caller, brain.id, profile.id);
  requireSwitchedOn(profile);
  requireEnvironmentOf(store, profile, environmentId);
  return { profileId: profile.id };
}
