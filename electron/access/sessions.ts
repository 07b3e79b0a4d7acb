import { audit } from '#electron/audit/record.ts';
import type { Account, Caller, SessionCaller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import { nameKey } from '#electron/store/values.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { findAccount, identityOf, requireAccount, requireEnabled } from './account-rows.ts';
import { verifyPassword } from './passwords.ts';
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

async function signIn(
  throttle: Throttle,
  context: TaskContext<Caller>,
  { username, password }: Parsed<'session.signIn'>,
): Promise<Output<'session.signIn'>> {
  const wrong = new Refusal('unauthenticated', 'The username or the password is wrong.');
  const claimed = findAccount(context.store, username);
  const key = attemptKey(context.caller.via, claimed?.name ?? username.trim());
  throttle.attempt(key, context.now);
  const matches = await verifyPassword(password, claimed?.passwordHash ?? null);
  if (!claimed || !matches) throw wrong;
  throttle.succeed(key);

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
  return {
    'session.signIn': (context, input) => signIn(throttle, context, input),
    'session.signOut': signOut,
  };
}
