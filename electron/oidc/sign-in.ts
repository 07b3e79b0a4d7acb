import { randomBytes } from 'node:crypto';
import { identityOf, requireAccount, requireEnabled } from '#electron/access/account-rows.ts';
import { startSession } from '#electron/access/sessions.ts';
import { hashToken } from '#electron/access/tokens.ts';
import { type Trip, TRIP_MS } from '#electron/consent/consents.ts';
import type { Account, Caller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import type { Authorization, SignedIn } from './client.ts';
import { connect } from './connect.ts';
import { findLinkOfSubject, saveSnapshot } from './link-rows.ts';
import { link } from './links.ts';
import { type ProviderRow, requireProvider, requireUnchanged } from './provider-rows.ts';
import type { RefreshTokens } from './refresh-tokens.ts';

const NO_REFRESH_TOKEN =
  'The provider gave no refresh token, so the groups lapse 15 minutes after each sign-in. The installation owner can add the scope offline_access.';

interface Attempt {
  trip: Trip<SignedIn & { at: number }>;
  purpose: Parsed<'oidc.begin'>['purpose'];
  provider: ProviderRow;
  begunBy: string;
  expiresAt: number;
}

function seatOf(caller: Caller): string {
  return caller.kind === 'person' ? caller.sessionHash : caller.via;
}

function linkedAccount({ store }: Context<Caller>, subject: string): Account {
  const found = findLinkOfSubject(store, subject);
  if (!found) {
    throw new Refusal(
      'forbidden',
      'No account here is linked to that identity. Ask the installation owner to link yours to this subject:',
      { names: [subject] },
    );
  }
  const account = requireAccount(store, found.accountId);
  requireEnabled(account);
  return account;
}

/**
 * The redirect alone signs nobody in. Its result waits here for the ticket, which only the window
 * or browser that began has; and `Consents` sees to it that the same browser did the signing in.
 */
export function signInHandlers(
  parts: Parts,
  tokens: RefreshTokens,
): Handlers<'oidc.begin' | 'oidc.finish' | 'oidc.cancel'> {
  const attempts = new Map<string, Attempt>();

  async function begin(
    { store, now, caller, sender }: TaskContext<Caller>,
    { purpose }: Parsed<'oidc.begin'>,
  ): Promise<Output<'oidc.begin'>> {
    if (purpose === 'link' && !caller.account) {
      throw new Refusal('unauthenticated', 'Sign in to the account that you want to link.');
    }
    const provider = requireProvider(store);
    for (const [key, { expiresAt }] of attempts) if (expiresAt <= now) attempts.delete(key);

    // The trip comes first, so that its limit also bounds what a visitor can make us fetch.
    let authorization: Authorization;
    const trip = await parts.consents.begin(
      caller.via,
      async (callback) => ({
        ...(await authorization.redeem(callback)),
        at: parts.clock(),
      }),
      sender,
    );
    try {
      authorization = await (await connect(parts, provider)).authorize(trip);
    } catch (error) {
      trip.cancel();
      throw error;
    }

    const ticket = randomBytes(32).toString('base64url');
    const attempt = { trip, purpose, provider, begunBy: seatOf(caller), expiresAt: now + TRIP_MS };
    attempts.set(hashToken(ticket), attempt);
    return { ticket, consent: trip.request(authorization.url) };
  }

  async function finish(
    context: TaskContext<Caller>,
    { ticket }: Parsed<'oidc.finish'>,
  ): Promise<Output<'oidc.finish'>> {
    const attempt = attempts.get(hashToken(ticket));
    if (attempt?.begunBy !== seatOf(context.caller) || attempt.expiresAt <= context.now) {
      throw new Refusal('not_found', 'This sign-in has expired or is over. Start again.');
    }
    const status = attempt.trip.status();
    if (status.state === 'pending') return { account: null };
    attempts.delete(hashToken(ticket));
    if (status.state === 'failed') throw status.refusal;

    const { snapshot, refreshToken, at } = status.result;
    const secrets = refreshToken ? await tokens.openVault() : null;
    return context.commit((fresh) => {
      const { store, now, caller } = fresh;
      requireUnchanged(store, attempt.provider);
      if (attempt.purpose === 'link' && caller.account) {
        link(fresh, caller.account, snapshot.subject);
      }
      const account = linkedAccount(fresh, snapshot.subject);
      if (attempt.purpose === 'signIn') startSession(fresh, account);

      // Some providers issue a refresh token only at the first consent, so an older one stays.
      if (refreshToken) tokens.put(secrets, account.id, refreshToken);
      const trouble = snapshot.trouble ?? (tokens.has(account.id) ? null : NO_REFRESH_TOKEN);
      const acting = { store, now, caller: { via: caller.via, account } };
      saveSnapshot(acting, account, { ...snapshot, trouble }, at);
      return { account: identityOf(account) };
    });
  }

  function cancel(_context: Context<Caller>, { ticket }: Parsed<'oidc.cancel'>): Done {
    attempts.get(hashToken(ticket))?.trip.cancel();
    attempts.delete(hashToken(ticket));
    return {};
  }

  return { 'oidc.begin': begin, 'oidc.finish': finish, 'oidc.cancel': cancel };
}
