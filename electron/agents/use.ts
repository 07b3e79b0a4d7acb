import type { Membership } from '#electron/access/membership.ts';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { type ProfileRow, profilesHolding } from '#electron/catalogue/profile-rows.ts';
import { standingOf } from '#electron/catalogue/rights.ts';
import type { Moment } from '#electron/dispatch/context.ts';

/** Where a member may use a connection now: each entry is an environment, or null for anywhere. */
export function placesOfUse(
  moment: Moment,
  brain: Membership,
  connection: ConnectionRow,
): Pick<ProfileRow, 'environmentId'>[] {
  if (connection.scopeId === brain.accountId) return [{ environmentId: null }];
  return profilesHolding(moment.store, connection.id).filter(
    (profile) => profile.enabled && standingOf(moment, brain, profile.id).effective.use,
  );
}
