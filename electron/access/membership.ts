import type { Account, CallingDevice } from '#electron/dispatch/caller.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey, quoted } from '#electron/store/values.ts';
import type { Role } from '#shared/contract/brains.ts';
import { Refusal } from '#shared/errors.ts';

/** A Brain, as one of its members stands in it. */
export interface Membership {
  id: string;
  name: string;
  archived: Flag;
  revision: number;
  accountId: string;
  role: Role;
}

interface Asking {
  store: Store;
  caller: { account: Account; device?: CallingDevice };
}

const MEMBERSHIPS = `SELECT id, name, archived, revision, account_id AS accountId, role
  FROM members JOIN brains ON id = brain_id WHERE account_id = @accountId`;

export function listMemberships(store: Store, accountId: string): Membership[] {
  return store.all(`${MEMBERSHIPS} ORDER BY name_key`, { accountId });
}

export function findMembership(
  store: Store,
  accountId: string,
  brain: string,
): Membership | undefined {
  return store.get(`${MEMBERSHIPS} AND ${BY_KEY}`, { accountId, key: nameKey(brain) });
}

function onlyMembership(store: Store, account: Account): Membership {
  const all = listMemberships(store, account.id);
  const active = all.filter((brain) => !brain.archived);
  const [only, ...others] = active.length > 0 ? active : all;
  if (!only) {
    throw new Refusal('not_found', `${account.name} is in no Brain. Ask an admin to add them.`);
  }
  if (others.length > 0) {
    const names = all.map((brain) => brain.name);
    throw new Refusal('invalid', `Say which Brain: ${quoted(names)}.`, { names });
  }
  return only;
}

/** A Brain does not exist for anyone but its members. */
export function requireMember({ store, caller }: Asking, named: string | undefined): Membership {
  // A limited device has one Brain, and is never told the names of its person's others.
  const brain = named ?? caller.device?.limit?.brainId;
  if (brain === undefined) return onlyMembership(store, caller.account);
  const membership = findMembership(store, caller.account.id, brain);
  if (membership) return membership;
  throw new Refusal(
    'not_found',
    `${caller.account.name} is not a member of a Brain "${brain}". Its admins can add members.`,
  );
}

export function isAdmin(brain: Pick<Membership, 'role'>): boolean {
  return brain.role !== 'reader';
}

/** `deed` completes "Only an admin of the Brain can …". */
export function requireAdmin(brain: Membership, deed: string): void {
  if (isAdmin(brain)) return;
  throw new Refusal('forbidden', `Only an admin of "${brain.name}" can ${deed}.`);
}

export function requireActive(brain: Pick<Membership, 'name' | 'archived'>): void {
  if (!brain.archived) return;
  throw new Refusal(
    'conflict',
    `"${brain.name}" is archived: it can be read, not changed or used. Its owner can restore it.`,
  );
}

/** The Brain, for a caller who is about to change it as an admin. */
export function administer(
  asking: Asking,
  reference: string | undefined,
  deed: string,
): Membership {
  const brain = requireMember(asking, reference);
  requireAdmin(brain, deed);
  requireActive(brain);
  return brain;
}
