import { audit } from '#electron/audit/record.ts';
import type { Account, Caller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers, Moment } from '#electron/dispatch/context.ts';
import { instant } from '#electron/store/values.ts';
import type { Invitation } from '#shared/contract/accounts.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import {
  findAccount,
  insertAccount,
  requireAccount,
  requireOwner,
  requireRecipient,
} from './account-rows.ts';
import { findToken, hashToken, newToken } from './tokens.ts';

const INVITATION_MS = 3 * 24 * 60 * 60_000;

export function requireInvitation(
  { store, now }: Moment,
  pasted: string,
): { account: Account; expiresAt: number } {
  const code = findToken('invitation', pasted);
  if (!code) {
    throw new Refusal(
      'invalid',
      'That is not a whole invitation. Paste all of the code or the link.',
    );
  }
  const row = store.get<{ accountId: string; expiresAt: number }>(
    `SELECT account_id AS accountId, expires_at AS expiresAt FROM invitations
     WHERE token_hash = ? AND expires_at > ?`,
    hashToken(code),
    now,
  );
  if (row) return { account: requireAccount(store, row.accountId), expiresAt: row.expiresAt };
  throw new Refusal(
    'not_found',
    'This invitation was used, withdrawn or has expired. Ask the installation owner for a new one.',
  );
}

function findOrEnrol(context: Context, name: string): Account {
  const known = findAccount(context.store, name);
  if (known) return requireRecipient(known);
  const account = insertAccount(context, { name, isOwner: false, passwordHash: null });
  audit(context, 'account.add', { target: name });
  return account;
}

function invite(context: Context, input: Parsed<'account.invite'>): Invitation {
  requireOwner(context, 'invite people');
  const account = findOrEnrol(context, input.username);
  // Or an unattended window would be enough to take the installation over.
  if (account.isOwner) {
    throw new Refusal(
      'conflict',
      'The installation owner cannot be invited. Change the password in Settings, or run "braincat account reset".',
    );
  }
  const code = newToken('invitation');
  const expiresAt = context.now + INVITATION_MS;
  context.store.run(
    'INSERT OR REPLACE INTO invitations (account_id, token_hash, expires_at) VALUES (?, ?, ?)',
    account.id,
    hashToken(code),
    expiresAt,
  );
  audit(context, 'account.invite', { target: account.name });
  return { username: account.name, code, expiresAt: instant(expiresAt) };
}

function revoke(context: Context, input: Parsed<'invitation.revoke'>): Done {
  requireOwner(context, 'withdraw invitations');
  const { id, name } = requireAccount(context.store, input.user);
  if (context.store.run('DELETE FROM invitations WHERE account_id = ?', id) > 0) {
    audit(context, 'invitation.revoke', { target: name });
  }
  return {};
}

function preview(
  context: Context<Caller>,
  input: Parsed<'invitation.preview'>,
): Output<'invitation.preview'> {
  const { account, expiresAt } = requireInvitation(context, input.code);
  return { username: account.name, expiresAt: instant(expiresAt) };
}

export const invitationHandlers = {
  'account.invite': invite,
  'invitation.revoke': revoke,
  'invitation.preview': preview,
} satisfies Partial<Handlers>;
