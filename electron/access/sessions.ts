import { audit } from '#electron/audit/record.ts';
import type { Account, Caller, SessionCaller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import { nameKey } from '#electron/store/values.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { findAccount, identityOf, requireAccount, requireEnabled } from './account-rows.ts';
import { verifyPassword } from './passwords.ts';
import { Quota } from './quota.ts';
import type { Throttle } from './throttle.ts';
import { hashToken, newToken } from './tokens.ts';

const DAY_MS = 24 * 60 * 60_000;
const SESSION_MS = { window: 30 * DAY_MS, browser: 7 * DAY_MS };

/** Signs the calling window or browser in, in place of whoever it was. The CLI needs no session. */
export function startSession(context: Context<Caller>, account: Account): void {
  const { store, now, caller } = context;
  if (caller.via !== 'window' && caller.via !== 'browser') return;
  const replaced = caller.kind === 'person' ? caller.sessionHash : null;
  store.run('DELETE FROM sessions WHERE expires_at <= ? OR token_hash = ?', now, replaced);
  const token = newToken('session');
  store.run(
    'INSERT INTO sessions (token_hash, account_id, expires_at) VALUES (?, ?, ?)',
    hashToken(token),
    account.id,
    now + SESSION_MS[caller.via],
  );
  audit({ store, now, caller: { via: caller.via, account } }, 'session.start', {
    target: account.name,
  });
  context.setSession(token);
}

/** Anyone on the machine can reach the port, and must not lock a person out of their own window. */
export function attemptKey(via: Caller['via'], username: string): string {
  return `${via} ${nameKey(username)}`;
}

/** Counts a sign-in before its outcome is known, and returns what to call if it succeeds. */
type CountAttempt = (context: Context<Caller>, username: string) => () => void;

/**
 * At the public address the growing wait is each network's own, so one stranger cannot lock a
 * member out. Two quotas bound a network that tries many names, and many that try one.
 */
function attemptCounter(throttle: Throttle): CountAttempt {
  const bySender = new Quota(30, 5 * 60_000, 'failed sign-ins from your network');
  const byAccount = new Quota(100, 15 * 60_000, 'failed sign-ins to this account');
  return ({ caller, sender, now }, username) => {
    const account = attemptKey(caller.via, username);
    if (sender === undefined) {
      throttle.attempt(account, now);
      return () => throttle.succeed(account);
    }
    const key = `${sender} ${account}`;
    const forgiveSender = bySender.take(sender, now);
    throttle.attempt(key, now);
    const forgiveAccount = byAccount.take(account, now);
    return () => {
      forgiveSender();
      throttle.succeed(key);
      forgiveAccount();
    };
  };
}

async function signIn(
  countAttempt: CountAttempt,
  context: TaskContext<Caller>,
  { username, password }: Parsed<'session.signIn'>,
): Promise<Output<'session.signIn'>> {
  const wrong = new Refusal('unauthenticated', 'The username or the password is wrong.');
  const claimed = findAccount(context.store, username);
  const succeed = countAttempt(context, claimed?.name ?? username.trim());
  const matches = await verifyPassword(password, claimed?.passwordHash ?? null);
  if (!claimed || !matches) throw wrong;
  succeed();

  return context.commit((fresh) => {
    const account = requireAccount(fresh.store, claimed.id);
    if (account.passwordHash !== claimed.passwordHash) throw wrong;
    requireEnabled(account);
    startSession(fresh, account);
    return { account: identityOf(account) };
  });
}

function signOut(context: Context<SessionCaller>): Done {
  context.store.run('DELETE FROM sessions WHERE token_hash = ?', context.caller.sessionHash);
  audit(context, 'session.end', { target: context.caller.account.name });
  context.setSession(null);
  return {};
}

export function sessionHandlers(
  throttle: Throttle,
): Handlers<'session.signIn' | 'session.signOut'> {
  const countAttempt = attemptCounter(throttle);
  return {
    'session.signIn': (context, input) => signIn(countAttempt, context, input),
    'session.signOut': signOut,
  };
}
