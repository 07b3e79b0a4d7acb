import { audit } from '#electron/audit/record.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import type { Member } from '#shared/contract/brains.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { requireAccount } from './account-rows.ts';
import { administer, findMembership, requireMember } from './membership.ts';

export function membersOf(store: Store, brainId: string): Member[] {
  const rows = store.all<Omit<Member, 'disabled'> & { disabled: Flag }>(
    `SELECT id, name AS username, role, disabled FROM members JOIN accounts ON id = account_id
     WHERE brain_id = ? ORDER BY name_key`,
    brainId,
  );
  return rows.map((row) => ({ ...row, disabled: !!row.disabled }));
}

function listMembers(context: Context, input: Parsed<'member.list'>): Output<'member.list'> {
  return { members: membersOf(context.store, requireMember(context, input.brain).id) };
}

function setMember(context: Context, input: Parsed<'member.set'>): Member {
  const { store } = context;
  const { role } = input;
  const brain = administer(context, input.brain, 'add members or change their roles');
  const { id, name, disabled } = requireAccount(store, input.user);
  const before = findMembership(store, id, brain.id)?.role;
  if (before === 'owner') {
    throw new Refusal(
      'conflict',
      `${name} owns "${brain.name}". Transfer it to someone else first.`,
    );
  }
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

export const memberHandlers = {
  'member.set': setMember,
  'member.list': listMembers,
} satisfies Partial<Handlers>;
