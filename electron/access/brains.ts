import { randomUUID } from 'node:crypto';
import { type Acting, audit } from '#electron/audit/record.ts';
import type { Account } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { flag, type Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey } from '#electron/store/values.ts';
import type { BrainSummary, Member } from '#shared/contract/brains.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { byName } from '#shared/name-order.ts';
import { requireAccount, requireOwner, requireRecipient } from './account-rows.ts';
import { membersOf, requireFellow } from './members.ts';
import {
  isAdmin,
  listMemberships,
  type Membership,
  requireActive,
  requireMember,
} from './membership.ts';

function summarise({ id, name, role, archived, revision }: Membership): BrainSummary {
  return { id, name, role, archived: !!archived, revision };
}

function requireFreeName(store: Store, { id, name }: Named): void {
  const taken = store.get(`SELECT 1 FROM brains WHERE ${BY_KEY} AND id <> @id`, {
    key: nameKey(name),
    id,
  });
  if (taken)
    throw new Refusal('conflict', `There is a Brain "${name}" already. Choose another name.`);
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
  return { brains: byName(listMemberships(store, caller.account.id)).map(summarise) };
}

function ownerOf(store: Store, brain: Membership): Member {
  return membersOf(store, brain.id).find((member) => member.role === 'owner') as Member;
}

/** `deed` completes "Only the owner of the Brain can …". */
function requireBrainOwner(store: Store, brain: Membership, deed: string): void {
  if (brain.role === 'owner') return;
  const owner = ownerOf(store, brain);
  const remedy = owner.disabled
    ? `${owner.username} is disabled, so one of its admins can take it over.`
    : `Ask ${owner.username}.`;
  throw new Refusal('forbidden', `Only the owner of "${brain.name}" can ${deed}. ${remedy}`);
}

function createBrain(context: Context, input: Parsed<'brain.create'>): Named {
  requireOwner(context, 'create Brains');
  const owner = requireAccount(context.store, input.owner ?? context.caller.account.id);
  return insertBrain(context, input.name, requireRecipient(owner));
}

function renameBrain(context: Context, input: Parsed<'brain.rename'>): BrainSummary {
  const { store } = context;
  const { name } = input;
  const brain = requireMember(context, input.brain);
  requireBrainOwner(store, brain, 'rename it');
  requireActive(brain);
  requireRevision(context, brain.revision, input.revision);
  requireFreeName(store, { id: brain.id, name });
  if (name !== brain.name) {
    store.run(
      'UPDATE brains SET name = @name, name_key = @key, revision = revision + 1 WHERE id = @id',
      { id: brain.id, name, key: nameKey(name) },
    );
    audit(context, 'brain.rename', {
      brainId: brain.id,
      target: name,
      detail: { from: brain.name },
    });
  }
  return summarise(requireMember(context, brain.id));
}

function setArchived(
  context: Context,
  reference: string | undefined,
  archived: boolean,
): BrainSummary {
  const verb = archived ? 'archive' : 'restore';
  const brain = requireMember(context, reference);
  requireBrainOwner(context.store, brain, `${verb} it`);
  if (brain.archived !== flag(archived)) {
    context.store.run('UPDATE brains SET archived = ? WHERE id = ?', flag(archived), brain.id);
    audit(context, `brain.${verb}`, { brainId: brain.id, target: brain.name });
  }
  return summarise(requireMember(context, brain.id));
}

/** Allowed in an archived Brain too, or one whose owner is disabled could never be restored. */
function transferBrain(context: Context, input: Parsed<'brain.transfer'>): Member {
  const { store } = context;
  const brain = requireMember(context, input.brain);
  const former = ownerOf(store, brain);
  const isTakeover = former.disabled && isAdmin(brain);
  if (!isTakeover) requireBrainOwner(store, brain, 'transfer it');
  const heir = requireRecipient(requireFellow(store, brain, input.user));
  if (heir.id !== former.id) {
    const setRole = 'UPDATE members SET role = ? WHERE brain_id = ? AND account_id = ?';
    store.run(setRole, 'admin', brain.id, former.id);
    store.run(setRole, 'owner', brain.id, heir.id);
    const detail = { from: former.username, to: heir.name };
    audit(context, 'brain.transfer', { brainId: brain.id, target: brain.name, detail });
  }
  return ownerOf(store, brain);
}

export const brainHandlers = {
  'brain.list': listBrains,
  'brain.create': createBrain,
  'brain.rename': renameBrain,
  'brain.archive': (context, input): BrainSummary => setArchived(context, input.brain, true),
  'brain.restore': (context, input): BrainSummary => setArchived(context, input.brain, false),
  'brain.transfer': transferBrain,
} satisfies Partial<Handlers>;
