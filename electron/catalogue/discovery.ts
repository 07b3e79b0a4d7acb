import { environmentId } from '#electron/access/environments.ts';
import { requireMember } from '#electron/access/membership.ts';
import type { DeviceCaller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { Serialised } from '#electron/dispatch/reply.ts';
import type { Store } from '#electron/store/store.ts';
import { named } from '#electron/store/values.ts';
import type { DiscoveryPage } from '#shared/contract/discovery.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { LIMITS } from '#shared/limits.ts';
import { offeredTools } from './offers.ts';
import { requireOperation } from './operations.ts';
import { type Collection, countTools, type Shelf, shelvesOf } from './shelves.ts';
import { requireUse, type UseRequest } from './use.ts';

/** The JSON of each descriptor on the page. Stored tools are spliced in, never parsed. */
function descriptorsFrom(store: Store, shelves: readonly Shelf[], offset: number): string[] {
  const descriptors: string[] = [];
  let skip = offset;
  for (const shelf of shelves) {
    const room = LIMITS.descriptorsPerPage - descriptors.length;
    if (room === 0) break;
    if (shelf.unavailable) continue;
    if (skip < shelf.toolCount) {
      const opening = `{"connection":${JSON.stringify(named(shelf))},`;
      for (const tool of offeredTools(store, shelf.id, skip, room)) {
        descriptors.push(opening + tool.slice(1));
      }
    }
    skip = Math.max(0, skip - shelf.toolCount);
  }
  return descriptors;
}

function pageOf(store: Store, collection: Collection, offset: number): Serialised<DiscoveryPage> {
  const shelves = shelvesOf(store, collection);
  const descriptors = descriptorsFrom(store, shelves, offset);
  const total = countTools(shelves);
  const end = offset + descriptors.length;
  const rest: Omit<DiscoveryPage, 'tools'> = {
    total,
    nextOffset: end < total ? end : null,
    unavailable: shelves.flatMap((shelf) =>
      shelf.unavailable ? [{ connection: named(shelf), reason: shelf.unavailable }] : [],
    ),
  };
  return new Serialised(`{"tools":[${descriptors.join(',')}],${JSON.stringify(rest).slice(1)}`);
}

function readRequest(
  context: Context | Context<DeviceCaller>,
  input: Parsed<'tools.inspect'>,
): UseRequest {
  const brain = requireMember(context, input.brain);
  return {
    brain,
    profile: input.profile,
    environmentId: environmentId(context.store, brain.id, input.environment),
  };
}

function inspectTools(context: Context, input: Parsed<'tools.inspect'>): Serialised<DiscoveryPage> {
  return pageOf(context.store, requireUse(context, readRequest(context, input)), input.offset);
}

function discoverTools(
  context: Context<DeviceCaller>,
  input: Parsed<'tools.discover'>,
): Serialised<DiscoveryPage> {
  const request = readRequest(context, input);
  requireOperation(context, input.operation, {
    brainId: request.brain.id,
    environmentId: request.environmentId,
  });
  return pageOf(context.store, requireUse(context, request), input.offset);
}

export const discoveryHandlers = {
  'tools.inspect': inspectTools,
  'tools.discover': discoverTools,
} satisfies Partial<Handlers>;
