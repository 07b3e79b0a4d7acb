import type { Acting } from '#electron/audit/record.ts';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { auditConnection } from '#electron/catalogue/connection-scope.ts';
import {
  acceptDrift,
  approveFirstListing,
  driftOf,
  namesByKind,
  namesIn,
} from '#electron/catalogue/drift.ts';
import { saveHealth, type Verdict } from '#electron/catalogue/health-rows.ts';
import { saveListing } from '#electron/catalogue/listings.ts';
import { refreshOffer } from '#electron/catalogue/offers.ts';
import { signInRow } from '#electron/oauth/rows.ts';
import type { Store } from '#electron/store/store.ts';
import { quoted } from '#electron/store/values.ts';
import type { Endpoint } from '#electron/upstream/endpoint.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Listing } from '#electron/upstream/session.ts';
import { listSecrets } from '#electron/vault/secrets.ts';
import { BEARER } from '#shared/contract/health.ts';
import { manifestHead, secretOwner, secretStates } from './secrets.ts';

/** What came of reaching for a server. */
export type Sighting = Listing | UpstreamFailure;

export interface Finding {
  by: 'probe' | 'session';
  seen: Sighting;
  /** Undefined if it came to no attempt. */
  endpoint: Endpoint | undefined;
}

function hasCredentials(endpoint: Endpoint): boolean {
  return endpoint.secrets.length > 0 || ('authProvider' in endpoint && !!endpoint.authProvider);
}

function whatToEnter(store: Store, connection: ConnectionRow, unset: string[]): string {
  if (manifestHead(store, connection).oauth) return 'Sign in.';
  return `Enter ${unset.length > 0 ? quoted(unset) : 'a bearer token'} or, if it uses OAuth, sign in.`;
}

function hidesSignIn(store: Store, connection: ConnectionRow): boolean {
  const stored = listSecrets(store, secretOwner(connection)).map(({ name }) => name);
  return stored.includes(BEARER) && !!signInRow(store, connection);
}

function verdictOn(store: Store, connection: ConnectionRow, { seen, endpoint }: Finding): Verdict {
  if (!(seen instanceof UpstreamFailure)) return { state: 'ok', cause: null };
  if (!endpoint) return { state: 'auth_required', cause: seen.message };
  const unset = secretStates(store, connection)
    .filter(({ declared, setAt }) => declared && setAt === null)
    .map(({ name }) => name);
  if (seen.kind === 'unauthorized' && !hasCredentials(endpoint)) {
    const remedy = whatToEnter(store, connection, unset);
    return {
      state: 'auth_required',
      cause: `The server wants credentials, and has been given none. ${remedy}`,
    };
  }
  if (seen.kind === 'unauthorized' && hidesSignIn(store, connection)) {
    const cause = `The server refused the secret "${BEARER}", which is sent in place of the sign-in. Clear it to use the sign-in.`;
    return { state: 'auth_error', cause };
  }
  const mayBeWhy = unset.length > 0 && (seen.kind === 'unauthorized' || seen.fault === 'exited');
  return {
    state: seen.kind === 'unauthorized' ? 'auth_error' : 'unreachable',
    cause: mayBeWhy ? `No value is set for ${quoted(unset)}. ${seen.message}` : seen.message,
  };
}

function recordListing(
  acting: Acting,
  connection: ConnectionRow,
  listing: Listing,
  by: Finding['by'],
): void {
  const { store } = acting;
  const isNew = saveListing(store, connection.id, listing);
  if (by === 'probe' && connection.approvesFirstListing) {
    const tools = namesIn(driftOf(store, connection.id));
    acceptDrift(store, connection.id, tools);
    approveFirstListing(store, connection.id, false);
    auditConnection(acting, 'connection.accept', connection, { tools, firstListing: true });
  } else if (isNew) {
    refreshOffer(store, connection.id);
    const diff = driftOf(store, connection.id);
    if (namesIn(diff).length > 0) {
      auditConnection(acting, 'connection.drift', connection, namesByKind(diff));
    }
  }
}

/** A failure keeps the cached tools. What a session reports is written only where it is news. */
export function recordFinding(acting: Acting, connection: ConnectionRow, finding: Finding): void {
  const { by, seen } = finding;
  const verdict = verdictOn(acting.store, connection, finding);
  const isNews = verdict.state !== connection.health;
  if (isNews || by === 'probe') saveHealth(acting, connection.id, verdict);
  if (isNews) auditConnection(acting, 'connection.health', connection, { state: verdict.state });
  if (!(seen instanceof UpstreamFailure)) recordListing(acting, connection, seen, by);
}
