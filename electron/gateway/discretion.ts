import { findAccount } from '#electron/access/account-rows.ts';
import { findMembership, isAdmin } from '#electron/access/membership.ts';
import { type ConnectionRow, connectionsInScope } from '#electron/catalogue/connection-rows.ts';
import type { Store } from '#electron/store/store.ts';
import type { Fault, UpstreamFailure } from '#electron/upstream/failure.ts';
import { markedSlug, prefixOf } from './names.ts';
import type { Call } from './passage.ts';

/** Their messages are our own words alone, and say what the caller can do. */
type PlainFault = 'cancelled' | 'closed' | 'too_large';

const SUMMARIES: Record<Exclude<Fault, PlainFault>, string> = {
  not_started: 'could not be started',
  exited: 'exited',
  no_connection: 'could not be reached',
  certificate: 'has a certificate that was refused',
  private_address: 'is at an address that is not allowed',
  redirected: 'redirected elsewhere',
  not_mcp: 'gave no usable answer',
  unauthorized: 'needs valid credentials',
  server_error: 'is failing or busy',
  timeout: 'timed out',
};

function configures(store: Store, { principal }: Call, connection: ConnectionRow): boolean {
  if (connection.personal) return connection.scopeId === principal.id;
  const brain = findMembership(store, principal.id, connection.scopeId);
  return !!brain && isAdmin(brain);
}

/** A failure may quote stderr, paths and addresses: for people who configure, never a device. */
export function failureText(
  store: Store,
  call: Call,
  connection: ConnectionRow,
  { fault, message, pause, unsent }: UpstreamFailure,
): string {
  const summary = (SUMMARIES as Partial<Record<Fault, string>>)[fault];
  if (!summary || (!call.device && configures(store, call, connection))) return message;
  const remedy =
    fault === 'timeout' && !unsent
      ? `Its calls may take ${connection.timeoutSeconds} s, which whoever configures it can change.`
      : 'Whoever configures it can see why under Activity, or by testing the connection.';
  return [`The server of "${connection.name}" ${summary}.`, pause ?? [], remedy].flat().join(' ');
}

/** Whether a name that led nowhere may be that of a personal tool, even of one that is removed. */
export function mayBePersonal(store: Store, call: Call, brainId: string | null): boolean {
  const account = findAccount(store, call.principal.id);
  if (!account || brainId === null) return false;
  const prefix = prefixOf(call.name);
  const isIn = (scopeId: string): boolean =>
    connectionsInScope(store, scopeId).some((row) => [row.slug, markedSlug(row)].includes(prefix));
  return !isIn(brainId) || isIn(account.id);
}
