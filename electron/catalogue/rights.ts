import { isAdmin, type Membership } from '#electron/access/membership.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import type { Flag } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { Right, Rights, RightsSource, Standing, Subject } from '#shared/contract/grants.ts';
import { Refusal } from '#shared/errors.ts';
import { RIGHT_NAMES } from '#shared/rights.ts';
import { findProfile, type ProfileRow } from './profile-rows.ts';

export interface GrantRow {
  kind: Subject['kind'];
  subject: string;
  use: Flag;
  manage: Flag;
  share: Flag;
  expiresAt: number | null;
}

export interface HeldProfile extends Standing {
  profile: ProfileRow;
}

type Holder = Pick<Membership, 'accountId' | 'role'>;

export const GRANT_COLUMNS =
  'kind, subject, can_use AS use, can_manage AS manage, can_share AS share, expires_at AS expiresAt';

const IN_FORCE = '(expires_at IS NULL OR expires_at > @now)';

/** Whom a grant may name to reach the account `@accountId`. */
const IDENTITIES = `WITH identities (kind, subject) AS (
  VALUES ('user', @accountId), ('everyone', '')
  UNION ALL
  SELECT 'group', name FROM account_groups WHERE account_id = @accountId AND lapses_at > @now)`;

/** Nobody inherits Use. */
const ADMIN_SOURCE: RightsSource = {
  kind: 'admin',
  group: null,
  rights: { use: false, manage: true, share: true },
  expiresAt: null,
};

export function rightsOf(grant: GrantRow): Rights {
  return { use: !!grant.use, manage: !!grant.manage, share: !!grant.share };
}

export function hasAnyRight(rights: Rights): boolean {
  return rights.use || rights.manage || rights.share;
}

function sourceOf(grant: GrantRow): RightsSource {
  return {
    kind: grant.kind,
    group: grant.kind === 'group' ? grant.subject : null,
    rights: rightsOf(grant),
    expiresAt: instant(grant.expiresAt),
  };
}

/** Rights add up, and none implies another. */
export function addUp(sources: RightsSource[]): Standing {
  const held = (right: Right): boolean => sources.some((source) => source.rights[right]);
  return { effective: { use: held('use'), manage: held('manage'), share: held('share') }, sources };
}

function standingFrom(member: Holder, grants: GrantRow[]): Standing {
  return addUp([...grants.map(sourceOf), ...(isAdmin(member) ? [ADMIN_SOURCE] : [])]);
}

/** What a member holds on a profile now, and from where. Every decision on rights starts here. */
export function standingOf({ store, now }: Moment, member: Holder, profileId: string): Standing {
  const grants = store.all<GrantRow>(
    `${IDENTITIES} SELECT ${GRANT_COLUMNS} FROM identities CROSS JOIN grants USING (kind, subject)
     WHERE profile_id = @profileId AND ${IN_FORCE}`,
    { accountId: member.accountId, profileId, now },
  );
  return standingFrom(member, grants);
}

/** `standingOf` for each profile of a Brain, from one query. */
export function standingsIn(
  { store, now }: Moment,
  member: Holder,
  brainId: string,
): (profileId: string) => Standing {
  const grants = store.all<GrantRow & { profileId: string }>(
    `${IDENTITIES} SELECT profile_id AS profileId, ${GRANT_COLUMNS}
     FROM identities CROSS JOIN profiles CROSS JOIN grants USING (kind, subject)
     WHERE brain_id = @brainId AND profile_id = profiles.id AND ${IN_FORCE}`,
    { accountId: member.accountId, brainId, now },
  );
  const byProfile = Map.groupBy(grants, ({ profileId }) => profileId);
  return (profileId) => standingFrom(member, byProfile.get(profileId) ?? []);
}

/** The grants that would reach an account, had they not expired or its groups not lapsed. */
export function formerSources(
  { store, now }: Moment,
  accountId: string,
  profileId: string,
): (RightsSource & { ended: 'expired' | 'lapsed' })[] {
  const grants = store.all<GrantRow & { inForce: Flag }>(
    `SELECT ${GRANT_COLUMNS}, ${IN_FORCE} AS inForce FROM grants
     LEFT JOIN account_groups ON kind = 'group' AND name = subject AND account_id = @accountId
     WHERE profile_id = @profileId AND (NOT ${IN_FORCE} OR lapses_at <= @now)
       AND (kind = 'everyone' OR (kind = 'user' AND subject = @accountId) OR name IS NOT NULL)`,
    { accountId, profileId, now },
  );
  return grants.map((grant) => ({
    ...sourceOf(grant),
    ended: grant.inForce ? 'lapsed' : 'expired',
  }));
}

/** What every member of a group, or every member of the Brain, holds as such. */
export function collectiveStanding(
  { store, now }: Moment,
  profileId: string,
  group: string | null,
): Standing {
  const grants = store.all<GrantRow>(
    `SELECT ${GRANT_COLUMNS} FROM grants WHERE profile_id = @profileId AND ${IN_FORCE}
     AND (kind = 'everyone' OR (kind = 'group' AND subject = @group)) ORDER BY kind DESC`,
    { profileId, group, now },
  );
  return addUp(grants.map(sourceOf));
}

/** A Workflow version is no member, so only a grant to that very version counts. */
export function workflowStanding(
  { store, now }: Moment,
  profileId: string,
  versionId: string,
): Standing {
  const grants = store.all<GrantRow>(
    `SELECT ${GRANT_COLUMNS} FROM grants
     WHERE profile_id = @profileId AND kind = 'workflow' AND subject = @versionId AND ${IN_FORCE}`,
    { profileId, versionId, now },
  );
  return addUp(grants.map(sourceOf));
}

/** A profile exists only for those with a right on it. */
export function requireVisibleProfile(
  moment: Moment,
  brain: Membership,
  reference: string,
): HeldProfile {
  const profile = findProfile(moment.store, brain.id, reference);
  const standing = profile && standingOf(moment, brain, profile.id);
  if (profile && standing && hasAnyRight(standing.effective)) return { profile, ...standing };
  throw new Refusal(
    'not_found',
    `There is no profile "${reference}" in "${brain.name}", or it is not shared with this account.`,
  );
}

export function requireRight({ profile, effective }: HeldProfile, right: Right): void {
  if (effective[right]) return;
  const name = RIGHT_NAMES[right];
  const note = right === 'use' ? ' Nobody inherits Use, not even an admin.' : '';
  throw new Refusal(
    'forbidden',
    `This needs ${name} on "${profile.name}".${note} Anyone with Share on it can grant ${name}.`,
  );
}

export function requireProfile(
  moment: Moment,
  brain: Membership,
  reference: string,
  right: Right,
): ProfileRow {
  const held = requireVisibleProfile(moment, brain, reference);
  requireRight(held, right);
  return held.profile;
}
