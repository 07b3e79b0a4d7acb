import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import type { Member } from '#shared/contract/brains.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { requireMember } from './membership.ts';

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

export const memberHandlers = {
  'member.list': listMembers,
} satisfies Partial<Handlers>;
