import { namedEnvironment } from '#electron/access/environments.ts';
import { isAdmin, requireMember } from '#electron/access/membership.ts';
import { profilesOfBrain } from '#electron/catalogue/profile-rows.ts';
import { hasAnyRight, standingsIn } from '#electron/catalogue/rights.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Flag } from '#electron/store/store.ts';
import { named } from '#electron/store/values.ts';
import type { Role } from '#shared/contract/brains.ts';
import type { Instant, Named } from '#shared/contract/fields.ts';
import { RIGHTS, type Standing } from '#shared/contract/grants.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { AccessMatrix, MatrixCell, MatrixPerson } from '#shared/contract/rights.ts';
import { byName } from '#shared/name-order.ts';

interface MemberRow extends Named {
  role: Role;
  disabled: Flag;
}

function cellOf({ sources }: Standing): MatrixCell {
  const cell: MatrixCell = {};
  for (const right of RIGHTS) {
    const giving = sources.filter(({ rights }) => rights[right]);
    if (giving.length === 0) continue;
    cell[right] = giving.some(({ kind }) => kind === 'user') ? 'direct' : 'inherited';
    const expiries = giving.map(({ expiresAt }) => expiresAt);
    if (expiries.includes(null)) continue;
    const end = (expiries as Instant[]).reduce((latest, at) => (at > latest ? at : latest));
    if (!cell.expiresAt || end < cell.expiresAt) cell.expiresAt = end;
  }
  return cell;
}

export function accessMatrix(context: Context, input: Parsed<'rights.matrix'>): AccessMatrix {
  const { store } = context;
  const brain = requireMember(context, input.brain);
  const own = standingsIn(context, brain, brain.id);
  const profiles = byName(profilesOfBrain(store, brain.id)).filter(({ id }) =>
    hasAnyRight(own(id).effective),
  );
  const shared = new Set(profiles.filter(({ id }) => own(id).effective.share));
  const isCaller = ({ id }: MemberRow): boolean => id === brain.accountId;

  function rowOf(member: MemberRow): MatrixPerson {
    const standingOn = standingsIn(context, { accountId: member.id, role: member.role }, brain.id);
    const cells = profiles.map((profile) => {
      if (!isCaller(member) && !shared.has(profile)) return null;
      return member.disabled ? {} : cellOf(standingOn(profile.id));
    });
    return { ...member, disabled: !!member.disabled, cells };
  }

  const members = store.all<MemberRow>(
    `SELECT id, name, role, disabled FROM members JOIN accounts ON id = account_id
     WHERE brain_id = ?`,
    brain.id,
  );
  const seesOthers = isAdmin(brain) || shared.size > 0;
  return {
    profiles: profiles.map((profile) => ({
      ...named(profile),
      enabled: !!profile.enabled,
      environment: namedEnvironment(store, profile.environmentId),
    })),
    people: byName(members)
      .filter((member) => seesOthers || isCaller(member))
      .map(rowOf),
  };
}
