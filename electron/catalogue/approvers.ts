import { findOwner } from '#electron/access/account-rows.ts';
import { findMembership } from '#electron/access/membership.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { maySelfServe } from '#electron/lanes/policy.ts';
import type { Referral } from '#shared/contract/health.ts';
import { mayConfigure, type ScopedConnection } from './connection-scope.ts';
import { definitionById, isInstallationWide } from './definition-rows.ts';

/** A definition that is visible in one place alone is for whoever may add a server there. */
export function mayApprove(context: Context, { scope, connection }: ScopedConnection): boolean {
  const definition = definitionById(context.store, connection.definitionId);
  if (isInstallationWide(definition)) return context.caller.account.isOwner;
  return mayConfigure(scope) && maySelfServe(context);
}

export function referralFor({ store }: Context, { scope, connection }: ScopedConnection): Referral {
  const owner = findOwner(store);
  const ask = `Ask ${owner?.name}, the installation owner,`;
  const key = connection.definitionKey;
  if (!isInstallationWide(definitionById(store, connection.definitionId))) {
    const remedy = `Self-service is off, so members approve no tools. ${ask} to switch it on while you accept the change.`;
    return { remedy, byManifest: false };
  }
  if (owner && scope.brain && findMembership(store, owner.id, scope.brain.id)) {
    return { remedy: `${ask} to accept the change.`, byManifest: false };
  }
  const remedy = `${ask} to update the connector "${key}". They cannot see this connection, so hand them the change as a manifest.`;
  return { remedy, byManifest: true };
}
