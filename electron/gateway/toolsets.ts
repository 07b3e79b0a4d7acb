import { environmentId } from '#electron/access/environments.ts';
import { requireMember } from '#electron/access/membership.ts';
import {
  type ConnectionRow,
  connectionsInScope,
  connectionsOfProfile,
} from '#electron/catalogue/connection-rows.ts';
import { requireOperation } from '#electron/catalogue/operations.ts';
import { requireUse, type UseRequest } from '#electron/catalogue/use.ts';
import type { AccountCaller, DeviceCaller } from '#electron/dispatch/caller.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { named, nameKey } from '#electron/store/values.ts';
import type { Toolset } from '#shared/contract/calls.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import { Refusal } from '#shared/errors.ts';
import { markedSlug } from './names.ts';
import { Outlet } from './outlet.ts';
import type { Reach } from './reach.ts';

type Asking = Context<AccountCaller>;

export interface ReachRequest extends Toolset {
  /** Present for a call, and null if that names no operation. */
  operation?: string | null;
}

function requireToolOperation(
  store: Store,
  caller: DeviceCaller,
  operation: string | null,
  { brain, environmentId: environment }: Omit<UseRequest, 'profile'>,
): void {
  const remedy = 'A call needs an operation of the kind "tool". Call operation.open.';
  if (operation === null) throw new Refusal('invalid', remedy);
  const place = { brainId: brain.id, environmentId: environment };
  if (requireOperation({ store, caller }, operation, place) === 'tool') return;
  throw new Refusal('forbidden', remedy);
}

function profilesNamed({ caller }: Asking, { profiles }: Toolset): string[] {
  if (profiles.length > 0) return profiles;
  if (caller.kind === 'device' && caller.device.limit) return [caller.device.limit.id];
  throw new Refusal('invalid', 'profiles: name at least one profile');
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

/** What an account reaches through profiles. It is refused only if it may use none of them. */
export function reachOfToolset(context: Asking, request: ReachRequest): Reach {
  const { store, caller } = context;
  const brain = requireMember(context, request.brain);
  const place = { brain, environmentId: environmentId(store, brain.id, request.environment) };
  if (caller.kind === 'device' && request.operation !== undefined) {
    requireToolOperation(store, caller, request.operation, place);
  }
  const profiles = profilesNamed(context, request);
  const answers = profiles.map((profile) => usableConnections(context, { ...place, profile }));
  const loss = answers.find((answer) => answer instanceof Refusal);
  const usable = answers.filter((answer) => Array.isArray(answer));
  if (loss && usable.length === 0) throw loss;

  const isMixed = mixesScopes(profiles);
  const outlets = new Map<string, Outlet>();
  for (const connection of usable.flat()) {
    const otherScope = connection.personal ? brain.id : brain.accountId;
    const isMarked = isMixed && cameSecond(store, connection, otherScope);
    const prefix = isMarked ? markedSlug(connection) : connection.slug;
    outlets.set(prefix, new Outlet(store, connection, prefix));
  }
  return { brain: named(brain), outlets, loss };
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
