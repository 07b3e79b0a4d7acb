import {
  type AccountRecord,
  findAccount,
  requireAccount,
  requireOwner,
} from '#electron/access/account-rows.ts';
import { requireMember } from '#electron/access/membership.ts';
import { audit } from '#electron/audit/record.ts';
import { requireProfile } from '#electron/catalogue/rights.ts';
import type { Account, Caller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers, Moment } from '#electron/dispatch/context.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { LinkState } from '#shared/contract/oidc.ts';
import { Refusal } from '#shared/errors.ts';
import { describeLink, dropSnapshot, findLink, findLinkOfSubject } from './link-rows.ts';
import { findProvider, requireProvider } from './provider-rows.ts';
import type { RefreshTokens } from './refresh-tokens.ts';
import type { Refresher } from './refresher.ts';

function stateOf(moment: Moment, account: Account): LinkState {
  const link = findLink(moment.store, account.id);
  return {
    username: account.name,
    provider: findProvider(moment.store)?.name ?? null,
    link: link ? describeLink(moment, link) : null,
  };
}

/** Others learn nothing here of which accounts exist. */
function ownOrAsOwner(context: Context, user: string | undefined): AccountRecord {
  const { store, caller } = context;
  if (user !== undefined && findAccount(store, user)?.id !== caller.account.id) {
    requireOwner(context, "see or change another person's sign-in");
  }
  return requireAccount(store, user ?? caller.account.id);
}

export function link(context: Context<Caller>, account: Account, subject: string): void {
  const { store, now } = context;
  const existing = findLink(store, account.id);
  if (existing?.subject === subject) return;
  if (existing) {
    throw new Refusal(
      'conflict',
      `${account.name} is linked to another identity at the provider. Unlink that first.`,
    );
  }
  if (findLinkOfSubject(store, subject)) {
    throw new Refusal(
      'conflict',
      'That identity is linked to another account. The installation owner can unlink it there.',
    );
  }
  store.run(
    'INSERT INTO oidc_links (account_id, subject, linked_at) VALUES (?, ?, ?)',
    account.id,
    subject,
    now,
  );
  audit(context, 'oidc.link', { target: account.name });
}

/** Also ends the account's sessions, which that identity may have opened, except the caller's. */
export function unlink(context: Context, tokens: RefreshTokens, account: Account): void {
  const { store, caller } = context;
  dropSnapshot(context, account, null);
  store.run('DELETE FROM oidc_links WHERE account_id = ?', account.id);
  store.run(
    'DELETE FROM sessions WHERE account_id = ? AND token_hash IS NOT ?',
    account.id,
    caller.kind === 'person' ? caller.sessionHash : null,
  );
  audit(context, 'oidc.unlink', { target: account.name });
  tokens.drop(account.id);
}

function knownGroups(context: Context, input: Parsed<'oidc.groups'>): Output<'oidc.groups'> {
  const brain = requireMember(context, input.brain);
  requireProfile(context, brain, input.profile, 'share');
  const groups = context.store.column<string>(
    `SELECT DISTINCT name FROM members JOIN account_groups USING (account_id)
     WHERE brain_id = ? ORDER BY name`,
    brain.id,
  );
  return { groups };
}

export function linkHandlers(
  tokens: RefreshTokens,
  refresher: Refresher,
): Handlers<'oidc.identity' | 'oidc.link' | 'oidc.unlink' | 'oidc.refresh' | 'oidc.groups'> {
  return {
    'oidc.groups': knownGroups,
    'oidc.identity': (context, { user }) => stateOf(context, ownOrAsOwner(context, user)),

    'oidc.link'(context, { user, subject }): LinkState {
      requireOwner(context, 'link an account by its subject');
      requireProvider(context.store);
      const account = requireAccount(context.store, user);
      link(context, account, subject);
      return stateOf(context, account);
    },

    'oidc.unlink'(context, { user }): LinkState {
      const account = ownOrAsOwner(context, user);
      if (!findLink(context.store, account.id)) return stateOf(context, account);
      if (account.id === context.caller.account.id && account.passwordHash === null) {
        throw new Refusal(
          'conflict',
          'You have no password, so you could not sign in again. Ask the installation owner for an invitation first.',
        );
      }
      unlink(context, tokens, account);
      return stateOf(context, account);
    },

    async 'oidc.refresh'(context, { user }): Promise<LinkState> {
      const account = ownOrAsOwner(context, user);
      await refresher.refresh(requireProvider(context.store), account.id);
      return context.commit((fresh) => stateOf(fresh, account));
    },
  };
}
