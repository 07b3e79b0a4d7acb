import { requireOwner } from '#electron/access/account-rows.ts';
import { audit } from '#electron/audit/record.ts';
import {
  requireConfigurable,
  requireScope,
  type Scope,
  type ScopeInput,
} from '#electron/catalogue/connection-scope.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { flag, type Store } from '#electron/store/store.ts';
import type { InstallationPolicy } from '#shared/contract/lanes.ts';
import { Refusal } from '#shared/errors.ts';

function policyOf(store: Store): InstallationPolicy {
  return { selfService: store.count('SELECT self_service FROM policy') === 1 };
}

export function maySelfServe({ store, caller }: Context): boolean {
  return caller.account.isOwner || policyOf(store).selfService;
}

/** The scope, for a caller who may add a remote server to it. */
export function requireMayAddServer(context: Context, input: ScopeInput): Scope {
  const scope = requireScope(context, input);
  requireConfigurable(scope);
  if (maySelfServe(context)) return scope;
  throw new Refusal(
    'forbidden',
    'Only the installation owner adds new servers here. Ask them, or use a registered connector.',
  );
}

function setPolicy(context: Context, policy: InstallationPolicy): InstallationPolicy {
  const { store } = context;
  requireOwner(context, 'change the policy');
  if (policy.selfService !== policyOf(store).selfService) {
    store.run('UPDATE policy SET self_service = ?', flag(policy.selfService));
    audit(context, 'policy.set', { target: 'policy', detail: policy });
  }
  return policy;
}

export const policyHandlers = {
  'policy.get': ({ store }) => policyOf(store),
  'policy.set': setPolicy,
} satisfies Partial<Handlers>;
