import { findAccount } from '#electron/access/account-rows.ts';
import { memberHandlers } from '#electron/access/members.ts';
import { findMembership } from '#electron/access/membership.ts';
import type { Application } from './application.ts';
import type { BrainFile } from './format.ts';

function applyMember(
  run: Application,
  path: string,
  { name, role }: BrainFile['members'][number],
): void {
  const { context, brain } = run;
  const account = findAccount(context.store, name);
  if (!account) {
    return run.note(path, `Skipped: there is no account "${name}". Enrol it, then apply again.`);
  }
  const ownsIt = findMembership(context.store, account.id, brain.id)?.role === 'owner';
  if (ownsIt !== (role === 'owner')) {
    const outcome = ownsIt ? 'stays the owner' : 'is an admin instead';
    run.note(path, `A file does not transfer a Brain, so ${account.name} ${outcome}.`);
  }
  if (ownsIt) return;
  const given = role === 'owner' ? 'admin' : role;
  run.attempt(path, () =>
    memberHandlers['member.set'](context, { brain: brain.id, user: name, role: given }),
  );
}

/** The caller's own role is set apart from the others, since it may end their right to go on. */
export function applyMembers(run: Application, whom: 'others' | 'caller'): void {
  const { store, caller } = run.context;
  for (const [index, entry] of run.file.members.entries()) {
    const isCaller = findAccount(store, entry.name)?.id === caller.account.id;
    if (isCaller === (whom === 'caller')) applyMember(run, `$.members[${index}]`, entry);
  }
}
