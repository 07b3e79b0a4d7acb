import { changedFields } from '#electron/audit/record.ts';
import type { Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { GRANT_COLUMNS, type GrantRow, hasAnyRight, rightsOf } from './rights.ts';

const ONE_GRANT = 'profile_id = @profileId AND kind = @kind AND subject = @subject';

/** Expired ones too. */
export function grantsOfProfile(store: Store, profileId: string): GrantRow[] {
  return store.all(
    `SELECT ${GRANT_COLUMNS} FROM grants LEFT JOIN accounts ON kind = 'user' AND id = subject
     WHERE profile_id = ? ORDER BY kind, coalesce(name_key, subject)`,
    profileId,
  );
}

/** Whether saving `grant` would change nothing. One with no rights is stored as no row. */
export function isStored(store: Store, profileId: string, grant: GrantRow): boolean {
  const held = store.get<GrantRow>(`SELECT ${GRANT_COLUMNS} FROM grants WHERE ${ONE_GRANT}`, {
    ...grant,
    profileId,
  });
  return held ? changedFields(held, grant).length === 0 : !hasAnyRight(rightsOf(grant));
}

export function saveGrant(store: Store, profileId: string, grant: GrantRow): void {
  const row = { ...grant, profileId };
  store.run(`DELETE FROM grants WHERE ${ONE_GRANT}`, row);
  store.run('UPDATE profiles SET grants_revision = grants_revision + 1 WHERE id = ?', profileId);
  if (!hasAnyRight(rightsOf(grant))) return;
  const count = store.count('SELECT count(*) FROM grants WHERE profile_id = ?', profileId);
  if (count >= LIMITS.grantsPerProfile) {
    throw new Refusal(
      'capacity',
      `A profile holds at most ${LIMITS.grantsPerProfile} grants. Remove one, or grant to a group.`,
    );
  }
  store.run(
    `INSERT INTO grants (profile_id, kind, subject, can_use, can_manage, can_share, expires_at)
     VALUES (@profileId, @kind, @subject, @use, @manage, @share, @expiresAt)`,
    row,
  );
}
