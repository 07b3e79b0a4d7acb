import { audit } from '#electron/audit/record.ts';
import type { Context, Handlers, Moment, TaskContext } from '#electron/dispatch/context.ts';
import type { Flag } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { AccountSummary } from '#shared/contract/accounts.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Identity } from '#shared/contract/sessions.ts';
import { Refusal } from '#shared/errors.ts';
import { inNameOrder } from '#shared/name-order.ts';
import {
  endSignIns,
  identityOf,
  insertAccount,
  requireAccount,
  requireOwner,
} from './account-rows.ts';
import { hashPassword } from './passwords.ts';

interface SummaryRow extends Pick<
  AccountSummary,
  'id' | 'username' | 'sessionCount' | 'deviceCount'
> {
  isOwner: Flag;
  disabled: Flag;
  hasPassword: Flag;
  invitedUntil: number | null;
  createdAt: number;
}

const SUMMARIES = `SELECT id, name AS username, is_owner AS isOwner, disabled,
    password_hash IS NOT NULL AS hasPassword, created_at AS createdAt,
    (SELECT expires_at FROM invitations WHERE account_id = a.id AND expires_at > @now) AS invitedUntil,
    (SELECT count(*) FROM sessions WHERE account_id = a.id AND expires_at > @now) AS sessionCount,
    (SELECT count(*) FROM devices WHERE account_id = a.id AND revoked_at IS NULL) AS deviceCount
  FROM accounts a`;

function summarise(row: SummaryRow): AccountSummary {
  return {
    ...row,
    isOwner: !!row.isOwner,
    disabled: !!row.disabled,
    hasPassword: !!row.hasPassword,
    invitedUntil: instant(row.invitedUntil),
    createdAt: instant(row.createdAt),
  };
}

function summaryOf({ store, now }: Moment, id: string): AccountSummary {
  return summarise(store.get(`${SUMMARIES} WHERE id = @id`, { id, now }) as SummaryRow);
}

function listAccounts(context: Context): Output<'account.list'> {
  requireOwner(context, 'list accounts');
  const rows = context.store.all<SummaryRow>(SUMMARIES, { now: context.now });
  return { accounts: inNameOrder(rows, ({ username }) => username).map(summarise) };
}

async function addAccount(context: TaskContext, input: Parsed<'account.add'>): Promise<Identity> {
  requireOwner(context, 'add accounts');
  const passwordHash = input.password === undefined ? null : await hashPassword(input.password);
  return context.commit((fresh) => {
    const account = insertAccount(fresh, { name: input.username, isOwner: false, passwordHash });
    audit(fresh, 'account.add', { target: account.name });
    return identityOf(account);
  });
}

function disableAccount(context: Context, input: Parsed<'account.disable'>): AccountSummary {
  const { store, now } = context;
  requireOwner(context, 'disable accounts');
  const { id, name, isOwner, disabled } = requireAccount(store, input.user);
  if (isOwner) {
    throw new Refusal(
      'conflict',
      'The installation owner cannot be disabled, since nobody could undo it. Change the password instead.',
    );
  }
  if (!disabled) {
    store.run('UPDATE accounts SET disabled = 1 WHERE id = ?', id);
    endSignIns(store, id);
    const devicesRevoked = store.run(
      'UPDATE devices SET revoked_at = ? WHERE account_id = ? AND revoked_at IS NULL',
      now,
      id,
    );
    audit(context, 'account.disable', { target: name, detail: { devicesRevoked } });
  }
  return summaryOf(context, id);
}

function enableAccount(context: Context, input: Parsed<'account.enable'>): AccountSummary {
  requireOwner(context, 'enable accounts');
  const { id, name, disabled } = requireAccount(context.store, input.user);
  if (disabled) {
    context.store.run('UPDATE accounts SET disabled = 0 WHERE id = ?', id);
    audit(context, 'account.enable', { target: name });
  }
  return summaryOf(context, id);
}

export const accountHandlers = {
  'account.list': listAccounts,
  'account.add': addAccount,
  'account.disable': disableAccount,
  'account.enable': enableAccount,
} satisfies Partial<Handlers>;
