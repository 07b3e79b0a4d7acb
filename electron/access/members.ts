import { audit } from '#electron/audit/record.ts';
import type { Account } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import type { Departure, Member, Role } from '#shared/contract/brains.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { inNameOrder } from '#shared/name-order.ts';
import { type AccountRecord, findAccount, requireAccount } from './account-rows.ts';
import {
  administer,
  findMembership,
  type Membership,
  requireAdmin,
  requireMember,
} from './membership.ts';

export function membersOf(store: Store, brainId: string): Member[] {
  const rows = store.all<Omit<Member, 'disabled'> & { disabled: Flag }>(
    `SELECT id, name AS username, role, disabled FROM members JOIN accounts ON id = account_id
     WHERE brain_id = ? ORDER BY name_key`,
    brainId,
  );
  return rows.map((row) => ({ ...row, disabled: !!row.disabled }));
}

/** Another member of the caller's Brain. */
export function requireFellow(
  store: Store,
  brain: Membership,
  user: string,
): AccountRecord & { role: Role } {
  const account = findAccount(store, user);
  const role = account && findMembership(store, account.id, brain.id)?.role;
  if (account && role) return { ...account, role };
  throw new Refusal('not_found', `"${brain.name}" has no member "${user}". Check its member list.`);
}

function refuseOwner(brain: Membership, name: string, role: Role | undefined): void {
  if (role !== 'owner') return;
  throw new Refusal('conflict', `${name} owns "${brain.name}". Transfer it to someone else first.`);
}

function listCandidates(
  context: Context,
  input: Parsed<'member.candidates'>,
): Output<'member.candidates'> {
  const brain = requireMember(context, input.brain);
  requireAdmin(brain, 'see who could join it');
  const usernames = context.store.column<string>(
    `SELECT name FROM accounts WHERE NOT disabled
       AND id NOT IN (SELECT account_id FROM members WHERE brain_id = ?)`,
    brain.id,
  );
  return { usernames: inNameOrder(usernames, (username) => username) };
}

function listMembers(context: Context, input: Parsed<'member.list'>): Output<'member.list'> {
  const members = membersOf(context.store, requireMember(context, input.brain).id);
  return { members: inNameOrder(members, ({ username }) => username) };
}

function setMember(context: Context, input: Parsed<'member.set'>): Member {
  const { store } = context;
  const { role } = input;
  const brain = administer(context, input.brain, 'add members or change their roles');
  const { id, name, disabled } = requireAccount(store, input.user);
  const before = findMembership(store, id, brain.id)?.role;
  refuseOwner(brain, name, before);
  if (before !== role) {
    store.run(
      `INSERT INTO members (account_id, brain_id, role) VALUES (@id, @brainId, @role)
       ON CONFLICT (account_id, brain_id) DO UPDATE SET role = @role`,
      { id, brainId: brain.id, role },
    );
    audit(context, 'member.set', { brainId: brain.id, target: name, detail: { role } });
  }
  return { id, username: name, role, disabled };
}

function depart(
  context: Context,
  action: string,
  brain: Membership,
  member: Account & { role: Role },
): Departure {
  const { store } = context;
  refuseOwner(brain, member.name, member.role);
  const who = { brainId: brain.id, id: member.id };
  // So that a grants editor that was open meanwhile is stale, and cannot save over this.
  store.run(
    `UPDATE profiles SET grants_revision = grants_revision + 1 WHERE brain_id = @brainId
       AND EXISTS (SELECT 1 FROM grants WHERE profile_id = profiles.id AND kind = 'user' AND subject = @id)`,
    who,
  );
  const grantsRemoved = store.run(
    `DELETE FROM grants WHERE kind = 'user' AND subject = @id
       AND profile_id IN (SELECT id FROM profiles WHERE brain_id = @brainId)`,
    who,
  );
  store.run('DELETE FROM members WHERE brain_id = @brainId AND account_id = @id', who);
  audit(context, action, { brainId: brain.id, target: member.name, detail: { grantsRemoved } });
  return { grantsRemoved };
}

function removeMember(context: Context, input: Parsed<'member.remove'>): Departure {
  const brain = administer(context, input.brain, 'remove members');
  return depart(context, 'member.remove', brain, requireFellow(context.store, brain, input.user));
}

/** Allowed in an archived Brain too: nobody is kept in one. */
function leave(context: Context, input: Parsed<'member.leave'>): Departure {
  const brain = requireMember(context, input.brain);
  return depart(context, 'member.leave', brain, { ...context.caller.account, role: brain.role });
}

export const memberHandlers = {
  'member.candidates': listCandidates,
  'member.remove': removeMember,
  'member.leave': leave,
  'member.set': setMember,
  'member.list': listMembers,
} satisfies Partial<Handlers>;
