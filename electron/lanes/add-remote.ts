import { findConnection } from '#electron/catalogue/connection-rows.ts';
import {
  requireConnection,
  requireConnectionIn,
  type ScopeInput,
} from '#electron/catalogue/connection-scope.ts';
import { describeConnection } from '#electron/catalogue/connection-views.ts';
import { addConnection } from '#electron/catalogue/connections.ts';
import { approveFirstListing } from '#electron/catalogue/drift.ts';
import type { Prober } from '#electron/connect/prober.ts';
import { checkSecrets, storeSecrets } from '#electron/connect/secrets.ts';
import type { Context, TaskContext } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Manifest } from '#shared/manifest.ts';
import { definitionFor } from './generated-definitions.ts';
import { requireMayAddServer } from './policy.ts';

export interface RemoteServer extends ScopeInput {
  /** Validated, and with a `url`. Its key is only a wish. */
  manifest: Manifest;
  /** Whether the approved tools are the manifest's, or those of the first successful probe. */
  approve: 'manifest' | 'firstListing';
  /** By default the manifest's, numbered if that is taken. */
  name?: string;
  description?: string;
  environment?: string;
  /** By the names that the manifest declares. One that is left out can be entered later. */
  secrets: Record<string, string>;
}

/** Refuses early, in plain words. What holds is the check of each address as it is dialled. */
export async function requireAllowedAddress(
  upstream: Upstream,
  { caller }: Context,
  url: string,
): Promise<void> {
  if (caller.account.isOwner) return;
  try {
    await upstream.requirePublicHost(new URL(url));
  } catch (error) {
    // A name that does not resolve just now is for the probe to report.
    if (error instanceof UpstreamFailure) throw new Refusal('forbidden', error.message);
  }
}

export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  const stem = wanted.slice(0, LIMITS.nameCharacters - ' 100'.length).toWellFormed();
  let name = wanted;
  for (let number = 2; isTaken(name); number += 1) {
    name = `${stem} ${number}`;
  }
  return name;
}

/** Makes the definition, a central connection and its secrets, all or none. Then probes it. */
export async function addRemoteServer(
  { vault, upstream }: Parts,
  prober: Prober,
  task: TaskContext,
  server: RemoteServer,
): Promise<ConnectionDetail> {
  const { brain, personal, manifest, description, environment } = server;
  requireMayAddServer(task, server);
  if (manifest.transport === 'stdio' || !manifest.url) {
    throw new Refusal('invalid', 'This is no remote server. The owner can register a program.');
  }
  const values = checkSecrets(manifest, server.secrets);
  await requireAllowedAddress(upstream, task, manifest.url);
  // Consent would have nowhere to keep its tokens.
  const secrets = values.size > 0 || manifest.oauth ? await vault.open() : null;

  const id = task.commit((context) => {
    const { store } = context;
    const scope = requireMayAddServer(context, server);
    const definition = definitionFor(context, scope, manifest);
    const isTaken = (name: string): boolean => !!findConnection(store, scope.id, name);
    const name = server.name ?? freeName(manifest.name, isTaken);
    const fields = { brain, personal, name, description, environment, definition };
    const added = addConnection(context, fields);
    approveFirstListing(store, added.id, server.approve === 'firstListing');
    const connection = requireConnectionIn(store, scope.id, added.id);
    if (secrets) storeSecrets(context, secrets, connection, server.secrets);
    return added.id;
  });

  await prober.probeIfPossible(id);
  return task.commit((context) =>
    describeConnection(context, requireConnection(context, { brain, personal, connection: id })),
  );
}
