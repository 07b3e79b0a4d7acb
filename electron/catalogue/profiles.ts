import { randomUUID } from 'node:crypto';
import { environmentId } from '#electron/access/environments.ts';
import {
  administer,
  type Membership,
  requireActive,
  requireAdmin,
  requireMember,
} from '#electron/access/membership.ts';
import { audit, changedFields } from '#electron/audit/record.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { flag, type Store } from '#electron/store/store.ts';
import { nameKey, quoted } from '#electron/store/values.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { requireRoomInBrain } from './capacity.ts';
import { type ConnectionRow, connectionsOfProfile, findConnection } from './connection-rows.ts';
import { requireConnectionIn } from './connection-scope.ts';
import { eachOnce, onlyIn } from './connection-sets.ts';
import { findProfile, fitsEnvironment, type ProfileRow, saveProfile } from './profile-rows.ts';
import { describeProfile } from './profile-views.ts';
import { requireProfile } from './rights.ts';

type ProfileEdits = Omit<Parsed<'profile.update'>, 'brain' | 'profile' | 'revision'>;

function requireFreeName(store: Store, { id, brainId, name }: ProfileRow): void {
  if (nameKey(name) === PERSONAL_PROFILE) {
    throw new Refusal('conflict', `"${name}" names each person's own profile. Use another name.`);
  }
  const holder = findProfile(store, brainId, name);
  if (!holder || holder.id === id) return;
  throw new Refusal('conflict', `There is a profile "${name}" already. Use another name.`);
}

/** The Brain's connections that `references` name, each once. */
export function requireBrainConnections(
  { store, caller }: Context,
  brainId: string,
  references: string[],
): ConnectionRow[] {
  const connections = references.map((reference) => {
    const isPersonal =
      !findConnection(store, brainId, reference) &&
      findConnection(store, caller.account.id, reference);
    if (isPersonal) {
      throw new Refusal('conflict', `"${reference}" is personal. Add it to the Brain to share it.`);
    }
    return requireConnectionIn(store, brainId, reference);
  });
  return eachOnce(connections);
}

function requireHoldable(profile: ProfileRow, connections: ConnectionRow[]): void {
  if (connections.length > LIMITS.connectionsPerProfile) {
    throw new Refusal(
      'capacity',
      `A profile holds at most ${LIMITS.connectionsPerProfile} connections. Split it in two.`,
    );
  }
  const names = connections
    .filter((connection) => !fitsEnvironment(profile, connection))
    .map((connection) => connection.name);
  if (names.length === 0) return;
  const rule = profile.environmentId
    ? "An environment's profile holds that environment's connections and Brain-wide ones"
    : 'A Brain-wide profile holds Brain-wide connections only';
  throw new Refusal('conflict', `${rule}, so it cannot hold ${quoted(names)}.`, { names });
}

function namesOnlyIn(these: ConnectionRow[], those: ConnectionRow[]): string[] {
  return onlyIn(these, those).map(({ name }) => name);
}

/** Checks `edits`, stores them and audits them. */
function editProfile(
  context: Context,
  brain: Membership,
  current: ProfileRow,
  edits: ProfileEdits,
): ProfileDetail {
  const { store } = context;
  const edited: ProfileRow = {
    ...current,
    name: edits.name ?? current.name,
    description: edits.description ?? current.description,
    enabled: flag(edits.enabled ?? !!current.enabled),
    environmentId:
      edits.environment === undefined
        ? current.environmentId
        : environmentId(store, brain.id, edits.environment),
  };
  const held = connectionsOfProfile(store, current.id);
  const wanted = edits.connections
    ? requireBrainConnections(context, brain.id, edits.connections)
    : held;
  const restricted = wanted.filter((connection) => connection.restricted);
  const newlyRestricted = namesOnlyIn(restricted, held);
  if (newlyRestricted.length > 0) {
    requireAdmin(brain, `add the restricted connection ${quoted(newlyRestricted)}`);
  }
  requireFreeName(store, edited);
  requireHoldable(edited, wanted);

  const isNew = current.revision === 0;
  const detail = {
    changed: changedFields(current, edited),
    added: namesOnlyIn(wanted, held),
    removed: namesOnlyIn(held, wanted),
  };
  const isSame = Object.values(detail).every((names) => names.length === 0);
  if (isSame && !isNew) return describeProfile(context, brain, current);

  const saved = saveProfile(
    store,
    edited,
    wanted.map((connection) => connection.id),
  );
  audit(context, isNew ? 'profile.create' : 'profile.update', {
    brainId: brain.id,
    target: saved.name,
    detail,
  });
  return describeProfile(context, brain, saved);
}

export function createProfile(context: Context, input: Parsed<'profile.create'>): ProfileDetail {
  const brain = administer(context, input.brain, 'create profiles');
  requireRoomInBrain(context.store, brain.id, 'profiles');
  const blank: ProfileRow = {
    id: randomUUID(),
    brainId: brain.id,
    name: input.name,
    description: '',
    environmentId: null,
    enabled: 1,
    revision: 0,
    grantsRevision: 1,
  };
  return editProfile(context, brain, blank, input);
}

function updateProfile(context: Context, input: Parsed<'profile.update'>): ProfileDetail {
  const brain = requireMember(context, input.brain);
  const profile = requireProfile(context, brain, input.profile, 'manage');
  requireActive(brain);
  requireRevision(context, profile.revision, input.revision);
  return editProfile(context, brain, profile, input);
}

function removeProfile(context: Context, input: Parsed<'profile.remove'>): Done {
  const brain = requireMember(context, input.brain);
  const profile = requireProfile(context, brain, input.profile, 'manage');
  // Removing it ends its grants, and Manage gives no say over those.
  requireAdmin(brain, 'remove profiles');
  requireActive(brain);
  context.store.run('DELETE FROM profiles WHERE id = ?', profile.id);
  audit(context, 'profile.remove', { brainId: brain.id, target: profile.name });
  return {};
}

export const profileHandlers = {
  'profile.create': createProfile,
  'profile.update': updateProfile,
  'profile.remove': removeProfile,
} satisfies Partial<Handlers>;
