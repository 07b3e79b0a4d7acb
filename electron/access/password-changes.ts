import { audit } from '#electron/audit/record.ts';
import type { Account, Caller, OperatorCaller } from '#electron/dispatch/caller.ts';
import type { Handlers, TaskContext } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import type { Identity } from '#shared/contract/sessions.ts';
import { Refusal } from '#shared/errors.ts';
import { endSignIns, identityOf, requireAccount, requireOwner } from './account-rows.ts';
import { requireInvitation } from './invitations.ts';
import { hashPassword, verifyPassword } from './passwords.ts';
import { attemptKey, startSession } from './sessions.ts';
import type { Throttle } from './throttle.ts';

function storePassword(store: Store, account: Account, hash: string, keptSession?: string): void {
  store.run('UPDATE accounts SET password_hash = ? WHERE id = ?', hash, account.id);
  endSignIns(store, account.id, keptSession);
}

/** Whoever forgot a password has usually been guessing at it, and should not wait after a reset. */
function forgetGuesses(throttle: Throttle, account: Account): void {
  throttle.succeed(attemptKey('window', account.name));
  throttle.succeed(attemptKey('browser', account.name));
}

async function changePassword(
  throttle: Throttle,
  context: TaskContext,
  input: Parsed<'account.changePassword'>,
): Promise<Done> {
  const { caller } = context;
  const account = requireAccount(context.store, caller.account.id);
  if (account.passwordHash === null) {
    throw new Refusal(
      'conflict',
      'Your account has no password. To set one, ask the installation owner for an invitation.',
    );
  }
  const wrong = new Refusal('invalid', 'The current password is wrong.');
  const key = attemptKey(caller.via, account.name);
  throttle.attempt(key, context.now);
  if (!(await verifyPassword(input.current, account.passwordHash))) throw wrong;
  throttle.succeed(key);
  const hash = await hashPassword(input.password);

  return context.commit((fresh) => {
    if (requireAccount(fresh.store, account.id).passwordHash !== account.passwordHash) throw wrong;
    const keptSession = caller.kind === 'person' ? caller.sessionHash : undefined;
    storePassword(fresh.store, account, hash, keptSession);
    audit(fresh, 'account.changePassword', { target: account.name });
    return {};
  });
}

async function resetPassword(
  throttle: Throttle,
  context: TaskContext<OperatorCaller>,
  input: Parsed<'account.resetPassword'>,
): Promise<Identity> {
  requireOwner(context, 'reset passwords');
  const account = requireAccount(context.store, input.user);
  const hash = await hashPassword(input.password);

  return context.commit((fresh) => {
    storePassword(fresh.store, account, hash);
    audit(fresh, 'account.resetPassword', { target: account.name });
    forgetGuesses(throttle, account);
    return identityOf(account);
  });
}

async function acceptInvitation(
  throttle: Throttle,
  context: TaskContext<Caller>,
  input: Parsed<'invitation.accept'>,
): Promise<Output<'invitation.accept'>> {
  // Checked before the hash too, so that a stranger cannot make the service do that work.
  requireInvitation(context, input.code);
  const hash = await hashPassword(input.password);

  return context.commit((fresh) => {
    const { account } = requireInvitation(fresh, input.code);
    storePassword(fresh.store, account, hash);
    const asInvited = { ...fresh, caller: { via: fresh.caller.via, account } };
    audit(asInvited, 'invitation.accept', { target: account.name });
    startSession(fresh, account);
    forgetGuesses(throttle, account);
    return { account: identityOf(account) };
  });
}

export function passwordHandlers(
  throttle: Throttle,
): Handlers<'account.changePassword' | 'account.resetPassword' | 'invitation.accept'> {
  return {
    'account.changePassword': (context, input) => changePassword(throttle, context, input),
    'account.resetPassword': (context, input) => resetPassword(throttle, context, input),
    'invitation.accept': (context, input) => acceptInvitation(throttle, context, input),
  };
}
