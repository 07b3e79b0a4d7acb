import {
  isAdmin,
  type Membership,
  requireActive,
  requireAdmin,
  requireMember,
} from '#electron/access/membership.ts';
import { audit } from '#electron/audit/record.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { type ConnectionFields, type ConnectionRow, findConnection } from './connection-rows.ts';

/** Where connections live: in a Brain or, where `brain` is null, with the caller. */
export interface Scope {
  id: string;
  brain: Membership | null;
}

export interface ScopeInput {
  brain?: string;
  personal?: boolean;
}

export interface ScopedConnection {
  scope: Scope;
  connection: ConnectionRow;
}

export function requireScope(context: Context, input: ScopeInput): Scope {
  if (input.personal) return { id: context.caller.account.id, brain: null };
  const brain = requireMember(context, input.brain);
  return { id: brain.id, brain };
}

export function mayConfigure(scope: Scope): boolean {
  return scope.brain === null || isAdmin(scope.brain);
}

/** For reading what is kept for those who configure, which an archived Brain allows. */
export function requireConfigurer({ brain }: Scope, action: string): void {
  if (brain) requireAdmin(brain, action);
}

export function requireConfigurable({ brain }: Scope): void {
  if (brain === null) return;
  requireAdmin(brain, 'add or change its connections');
  requireActive(brain);
}

export function requireConnectionIn(store: Store, scopeId: string, name: string): ConnectionRow {
  const connection = findConnection(store, scopeId, name);
  if (connection) return connection;
  throw new Refusal('not_found', `There is no connection "${name}" here.`);
}

export function requireConnection(
  context: Context,
  input: ScopeInput & { connection: string },
): ScopedConnection {
  const scope = requireScope(context, input);
  return { scope, connection: requireConnectionIn(context.store, scope.id, input.connection) };
}

/** The connection, for a caller who is about to change it. */
export function configureConnection(
  context: Context,
  input: ScopeInput & { connection: string },
): ScopedConnection {
  const found = requireConnection(context, input);
  requireConfigurable(found.scope);
  return found;
}

/** The owner reads the installation's audit, so a personal connection appears by its id alone. */
export function auditConnection(
  acting: Parameters<typeof audit>[0],
  action: string,
  connection: Pick<ConnectionFields, 'id' | 'name' | 'personal' | 'scopeId'>,
  detail?: object,
): void {
  const subject = connection.personal
    ? { target: connection.id, detail: { personal: true } }
    : { brainId: connection.scopeId, target: connection.name, detail };
  audit(acting, action, subject);
}
