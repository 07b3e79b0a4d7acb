import { randomUUID } from 'node:crypto';
import { type Acting, audit } from '#electron/audit/record.ts';
import type { Account } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey } from '#electron/store/values.ts';
import type { BrainSummary } from '#shared/contract/brains.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Output } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { listMemberships, type Membership } from './membership.ts';

function summarise({ id, name, role, archived, revision }: Membership): BrainSummary {
  return { id, name, role, archived: !!archived, revision };
}

function requireFreeName(store: Store, { id, name }: Named): void {
  const taken = store.get(`SELECT 1 FROM brains WHERE ${BY_KEY} AND id <> @id`, {
    key: nameKey(name),
    id,
  });
  if (taken) throw new Refusal('conflict', `There is a Brain "${name}" already. Rename this one.`);
}

export function insertBrain(acting: Acting, name: string, owner: Account): Named {
  const { store } = acting;
  const id = randomUUID();
  requireFreeName(store, { id, name });
  store.run('INSERT INTO brains (id, name, name_key) VALUES (?, ?, ?)', id, name, nameKey(name));
  store.run(
    `INSERT INTO members (account_id, brain_id, role) VALUES (?, ?, 'owner')`,
    owner.id,
    id,
  );
  audit(acting, 'brain.create', { brainId: id, target: name, detail: { owner: owner.name } });
  return { id, name };
}

function listBrains({ store, caller }: Context): Output<'brain.list'> {
  return { brains: listMemberships(store, caller.account.id).map(summarise) };
}

export const brainHandlers = {
  'brain.list': listBrains,
} satisfies Partial<Handlers>;
