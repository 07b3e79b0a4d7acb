import { audit } from '#electron/audit/record.ts';
import type { Handlers, TaskContext } from '#electron/dispatch/context.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { Identity } from '#shared/contract/sessions.ts';
import { identityOf, insertAccount, requireOwner } from './account-rows.ts';
import { hashPassword } from './passwords.ts';

async function addAccount(context: TaskContext, input: Parsed<'account.add'>): Promise<Identity> {
  requireOwner(context, 'add accounts');
  const passwordHash = input.password === undefined ? null : await hashPassword(input.password);
  return context.commit((fresh) => {
    const account = insertAccount(fresh, { name: input.username, isOwner: false, passwordHash });
    audit(fresh, 'account.add', { target: account.name });
    return identityOf(account);
  });
}

export const accountHandlers = {
  'account.add': addAccount,
} satisfies Partial<Handlers>;
