import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { definitionById, headOf } from '#electron/catalogue/definition-rows.ts';
import type { Parts } from '#electron/parts.ts';
import { instant } from '#electron/store/values.ts';
import type { OAuthStatus, SignInAttempt, SignInState } from '#shared/contract/oauth.ts';
import { ownClientRow, type SignInRow, signInRow } from './rows.ts';
import { scopeNames } from './scopes.ts';

function stateOf(row: SignInRow | undefined): SignInState {
  if (!row) return 'signed_out';
  if (row.lapsed) return 'lapsed';
  return row.wantedScope ? 'needs_scope' : 'signed_in';
}

/** It needs no key, so it works while the vault is locked. */
export function statusOf(
  { store, consents }: Parts,
  connection: ConnectionRow,
  attempt: SignInAttempt | null,
): OAuthStatus {
  const row = signInRow(store, connection);
  const own = ownClientRow(store, connection);
  return {
    declared: headOf(definitionById(store, connection.definitionId)).oauth === true,
    state: stateOf(row),
    signedInAt: instant(row?.signedInAt ?? null),
    issuer: row?.issuer ?? null,
    scopes: scopeNames(row?.scope),
    wantedScopes: scopeNames(row?.wantedScope),
    ownClient: own ? { ...own, hasSecret: Boolean(own.hasSecret) } : null,
    redirectUri: consents.redirectUri,
    attempt,
  };
}
