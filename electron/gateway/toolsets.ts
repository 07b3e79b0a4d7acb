import { environmentId } from '#electron/access/environments.ts';
import { type Membership, requireMember } from '#electron/access/membership.ts';
import { findAgent } from '#electron/agents/agent-rows.ts';
import { equipmentOf } from '#electron/agents/equipment.ts';
import {
  type ConnectionRow,
  connectionsInScope,
  connectionsOfProfile,
} from '#electron/catalogue/connection-rows.ts';
import { requireOperation } from '#electron/catalogue/operations.ts';
import { findProfile } from '#electron/catalogue/profile-rows.ts';
import { requireUse, type UseRequest } from '#electron/catalogue/use.ts';
import type { AccountCaller, DeviceCaller } from '#electron/dispatch/caller.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { named, nameKey } from '#electron/store/values.ts';
import type { Toolset } from '#shared/contract/calls.ts';
import type { ToolFilter } from '#shared/contract/connections.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import { Refusal } from '#shared/errors.ts';
import { markedSlug } from './names.ts';
import { Outlet } from './outlet.ts';
import type { Reach } from './reach.ts';

type Asking = Context<AccountCaller>;

type Place = Omit<UseRequest, 'profile'>;

interface Usable {
  connection: ConnectionRow;
  filter?: ToolFilter;
}

export interface ReachRequest extends Toolset {
  /** Present for a call, and null if that names no operation. */
  operation?: string | null;
}

function requireToolOperation(
  store: Store,
  caller: DeviceCaller,
  operation: string | null,
  { brain, environmentId: environment }: Place,
): void {
  const remedy = 'A call needs an operation of the kind "tool". Call operation.open.';
  if (operation === null) throw new Refusal('invalid', remedy);
  const place = { brainId: brain.id, environmentId: environment };
  if (requireOperation({ store, caller }, operation, place) === 'tool') return;
  throw new Refusal('forbidden', remedy);
}

function profilesNamed({ store, caller }: Asking, { profiles }: Toolset): string[] {
  if (profiles.length > 0) return profiles;
  const limit = caller.kind === 'device' ? caller.device.limit : null;
  if (!limit) throw new Refusal('invalid', 'profiles: name at least one profile, or an Agent');
  if (limit.id === PERSONAL_PROFILE || findProfile(store, limit.brainId, limit.id))
    return [limit.id];
  throw new Refusal(
    'not_found',
    'The profile or Agent that this device is limited to is gone. Pair another device.',
  );
}

function agentNamed({ store, caller }: Asking, { agent, profiles }: Toolset): string | undefined {
  if (profiles.length > 0) {
    if (agent === undefined) return undefined;
    throw new Refusal('invalid', 'agent: name an Agent or profiles, not both');
  }
  const limit = caller.kind === 'device' ? caller.device.limit : null;
  const isLimitedToAgent = limit && findAgent(store, limit.brainId, limit.id)?.id === limit.id;
  return agent ?? (isLimitedToAgent ? limit.id : undefined);
}

function usableConnections(context: Asking, request: UseRequest): ConnectionRow[] | Refusal {
  try {
    const collection = requireUse(context, request);
    return 'profileId' in collection
      ? connectionsOfProfile(context.store, collection.profileId)
      : connectionsInScope(context.store, collection.accountId);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Slugs can clash only where personal connections are served beside a Brain's. */
function mixesScopes(profiles: string[]): boolean {
  return new Set(profiles.map((profile) => nameKey(profile) === PERSONAL_PROFILE)).size > 1;
}

function cameSecond(store: Store, { id }: ConnectionRow, scopeId: string): boolean {
  const clash = 'SELECT 1 FROM slug_clashes WHERE connection_id = ? AND scope_id = ?';
  return !!store.get(clash, id, scopeId);
}

function outletsOf(
  store: Store,
  brain: Membership,
  usable: Usable[],
  isMixed: boolean,
): Reach['outlets'] {
  const outlets = new Map<string, Outlet>();
  for (const { connection, filter } of usable) {
    const otherScope = connection.personal ? brain.id : brain.accountId;
    const isMarked = isMixed && cameSecond(store, connection, otherScope);
    const prefix = isMarked ? markedSlug(connection) : connection.slug;
    outlets.set(prefix, new Outlet(store, connection, prefix, filter));
  }
  return outlets;
}

function reachOfProfiles(context: Asking, place: Place, profiles: string[]): Reach {
  const answers = profiles.map((profile) => usableConnections(context, { ...place, profile }));
  const loss = answers.find((answer) => answer instanceof Refusal);
  const held = answers.filter((answer) => Array.isArray(answer));
  if (loss && held.length === 0) throw loss;
  const usable = held.flat().map((connection) => ({ connection }));
  const outlets = outletsOf(context.store, place.brain, usable, mixesScopes(profiles));
  return { brain: named(place.brain), outlets, loss };
}

function reachOfAgent(context: Asking, place: Place, agent: string): Reach {
  const { instructions, usable, loss } = equipmentOf(context, place, agent);
  const isMixed = usable.some(({ connection }) => connection.personal);
  const outlets = outletsOf(context.store, place.brain, usable, isMixed);
  return { brain: named(place.brain), outlets, loss, instructions };
}

/** What an account reaches through profiles or an Agent. It is refused only if that is nothing. */
export function reachOfToolset(context: Asking, request: ReachRequest): Reach {
  const { store, caller } = context;
  const brain = requireMember(context, request.brain);
  const place = { brain, environmentId: environmentId(store, brain.id, request.environment) };
  if (caller.kind === 'device' && request.operation !== undefined) {
    requireToolOperation(store, caller, request.operation, place);
  }
  const agent = agentNamed(context, request);
  return agent === undefined
    ? reachOfProfiles(context, place, profilesNamed(context, request))
    : reachOfAgent(context, place, agent);
}

/** Null unless the caller is a member: a stranger cannot write into a Brain's log. */
export function brainIdOf(
  asking: Pick<Asking, 'store' | 'caller'>,
  toolset: Toolset,
): string | null {
  try {
    return requireMember(asking, toolset.brain).id;
  } catch {
    return null;
  }
}
