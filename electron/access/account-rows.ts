import { randomUUID } from 'node:crypto';
import type { Account, Caller } from '#electron/dispatch/caller.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import { type Flag, flag, type Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey } from '#electron/store/values.ts';
import type { Identity } from '#shared/contract/sessions.ts';
import { Refusal } from '#shared/errors.ts';

export interface AccountRecord extends Account {
  disabled: boolean;
  passwordHash: string | null;
}

interface AccountRow {
  id: string;
  name: string;
  isOwner: Flag;
  disabled: Flag;
  passwordHash: string | null;
}

const ACCOUNTS = `SELECT id, name, is_owner AS isOwner, disabled, password_hash AS passwordHash
  FROM accounts`;

function toRecord(row: AccountRow | undefined): AccountRecord | undefined {
  return row && { ...row, isOwner: !!row.isOwner, disabled: !!row.disabled };
}

export function findAccount(store: Store, reference: string): AccountRecord | undefined {
  return toRecord(store.get(`${ACCOUNTS} WHERE ${BY_KEY}`, { key: nameKey(reference.trim()) }));
}

export function findOwner(store: Store): AccountRecord | undefined {
  return toRecord(store.get(`${ACCOUNTS} WHERE is_owner`));
}

export function requireAccount(store: Store, reference: string): AccountRecord {
  const account = findAccount(store, reference);
  if (account) return account;
  throw new Refusal(
    'not_found',
    `There is no account "${reference}". The installation owner can add it.`,
  );
}

export function requireEnabled(account: AccountRecord): void {
  if (!account.disabled) return;
  throw new Refusal(
    'unauthenticated',
    `The account "${account.name}" is disabled. The installation owner can enable it.`,
  );
}

/** For an account that is about to be given something. */
export function requireRecipient(account: AccountRecord): AccountRecord {
  if (!account.disabled) return account;
  throw new Refusal(
    'conflict',
    `The account "${account.name}" is disabled. The installation owner must enable it first.`,
  );
}

/** `deed` completes "Only the installation owner can …". */
export function requireOwner(context: { store: Store; caller: Caller }, deed: string): void {
  const { account } = context.caller;
  if (!account) {
    throw new Refusal('unauthenticated', `Sign in as the installation owner to ${deed}.`);
  }
  if (account.isOwner) return;
  const owner = findOwner(context.store);
  const remedy = owner ? ` Ask ${owner.name}.` : '';
  throw new Refusal('forbidden', `Only the installation owner can ${deed}.${remedy}`);
}

export function insertAccount(
  { store, now }: Moment,
  fields: Pick<AccountRecord, 'name' | 'isOwner' | 'passwordHash'>,
): Account {
  const { name, isOwner, passwordHash } = fields;
  if (findAccount(store, name)) {
    throw new Refusal('conflict', `There is an account "${name}" already. Choose another name.`);
  }
  const id = randomUUID();
  store.run(
    `INSERT INTO accounts (id, name, name_key, password_hash, is_owner, created_at)
     VALUES (@id, @name, @key, @passwordHash, @isOwner, @now)`,
    { id, name, key: nameKey(name), passwordHash, isOwner: flag(isOwner), now },
  );
  return { id, name, isOwner };
}

/** Ends the ways in that a password gave or could replace: sessions, and an open invitation. */
export function endSignIns(
  store: Store,
  accountId: string,
  keptSession: string | null = null,
): void {
  store.run(
    'DELETE FROM sessions WHERE account_id = ? AND token_hash IS NOT ?',
    accountId,
    keptSession,
  );
  store.run('DELETE FROM invitations WHERE account_id = ?', accountId);
}

export function identityOf({ id, name, isOwner }: Account): Identity {
  return { id, username: name, isOwner };
}
