import { isAdmin, type Membership, requireMember } from '#electron/access/membership.ts';
import { mayConfigure, type Scope } from '#electron/catalogue/connection-scope.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { instant, named } from '#electron/store/values.ts';
import type { ServerOutput, ServerSummary } from '#shared/contract/activity.ts';
import { Refusal } from '#shared/errors.ts';
import type { Server } from './server.ts';
import type { Supervisor } from './supervisor.ts';

export interface ScopedServer {
  server: Server;
  scope: Scope;
}

function isVisible({ connection, principal }: Server, brain: Membership): boolean {
  if (connection.personal) return connection.scopeId === brain.accountId;
  return connection.scopeId === brain.id && (isAdmin(brain) || principal.id === brain.accountId);
}

export function visibleServers(
  context: Context,
  supervisor: Supervisor,
  input: { brain?: string },
): ScopedServer[] {
  const brain = requireMember(context, input.brain);
  return supervisor
    .list()
    .filter((server) => isVisible(server, brain))
    .map((server) => {
      const { scopeId, personal } = server.connection;
      return { server, scope: { id: scopeId, brain: personal ? null : brain } };
    });
}

export function requireServer(
  context: Context,
  supervisor: Supervisor,
  input: { brain?: string; server: string },
): ScopedServer {
  const visible = visibleServers(context, supervisor, input);
  const found = visible.find(({ server }) => server.id === input.server);
  if (found) return found;
  throw new Refusal('not_found', 'That server is not running. List the servers again.');
}

function stateOf({ run }: Server): ServerSummary['state'] {
  if (!run) return 'failed';
  return run.hasStarted ? 'running' : 'starting';
}

export function summaryOf({ server, scope }: ScopedServer, now: number): ServerSummary {
  const { id, connection, principal, run, calls, inFlight, retryAt } = server;
  return {
    id,
    connection: named(connection),
    personal: !!connection.personal,
    principal,
    state: stateOf(server),
    pid: run?.session?.pid ?? null,
    startedAt: instant(run?.startedAt ?? null),
    lastUsedAt: instant(server.lastUsedAt),
    calls,
    inFlight,
    retryAt: retryAt > now ? instant(retryAt) : null,
    mayReadOutput: mayConfigure(scope),
  };
}

export function outputOf({ run, lastFailure }: Server): ServerOutput {
  const stderr = run?.session?.stderr() ?? '';
  if (!lastFailure) return { stderr, lastFailure: null };
  const { at, cause } = lastFailure;
  return {
    stderr,
    lastFailure: { at: instant(at), message: cause.message, stderr: lastFailure.stderr },
  };
}
