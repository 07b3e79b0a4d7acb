import type { Membership } from '#electron/access/membership.ts';
import { connectionById, type ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { fitsEnvironment } from '#electron/catalogue/profile-rows.ts';
import { requireInUse, requireWithinLimit } from '#electron/catalogue/use.ts';
import type { AccountCaller } from '#electron/dispatch/caller.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { quoted } from '#electron/store/values.ts';
import type { ToolFilter } from '#shared/contract/connections.ts';
import { Refusal } from '#shared/errors.ts';
import { findAgent, requireAgent } from './agent-rows.ts';
import { placesOfUse } from './use.ts';
import { connectionsOf, contentFor, requireVersion } from './version-rows.ts';

export interface Equipment {
  instructions: string;
  usable: { connection: ConnectionRow; filter: ToolFilter }[];
  /** Why some of its connections are missing. */
  loss: Refusal | undefined;
}

/** The part of a published Agent that the caller could also use without it. */
export function equipmentOf(
  context: Context<AccountCaller>,
  place: { brain: Membership; environmentId: string | null },
  reference: string,
): Equipment {
  const { store, caller } = context;
  const { brain } = place;
  requireInUse(brain);
  // First, so that a limited device does not learn which other Agents there are.
  requireWithinLimit(caller, brain.id, findAgent(store, brain.id, reference)?.id ?? '');
  const agent = requireAgent(store, brain, reference);
  const content = contentFor(brain.accountId, requireVersion(store, agent));

  const usable: Equipment['usable'] = [];
  const lacking: string[] = [];
  for (const { id, filter } of connectionsOf(content)) {
    const connection = connectionById(store, id);
    if (!connection) continue;
    const places = placesOfUse(context, brain, connection);
    if (places.some((held) => fitsEnvironment(place, held))) usable.push({ connection, filter });
    else lacking.push(connection.name);
  }
  const why = `An Agent gives no rights. To use ${quoted(lacking)} through "${agent.name}", this account needs Use on an enabled profile that holds it, and must name that profile's environment if it has one.`;
  const loss = lacking.length > 0 ? new Refusal('forbidden', why) : undefined;
  if (loss && usable.length === 0) throw loss;
  return { instructions: content.artifact.instructions, usable, loss };
}
