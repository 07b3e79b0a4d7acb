import {
  type OAuthTokens,
  refreshAuthorization,
  selectClientAuthMethod,
} from '@modelcontextprotocol/client';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { member } from '#electron/manifests/json.ts';
import type { Parts } from '#electron/parts.ts';
import { Dialogue } from './dialogue.ts';
import type { SignIn, Tokens } from './rows.ts';

const RENEW_EARLY_MS = 30_000;
const REVOKE_TIMEOUT_MS = 5000;

export function tokensFrom(answer: OAuthTokens, now: number): Tokens {
  const tokens = { access: answer.access_token, refresh: answer.refresh_token };
  if (!answer.expires_in) return tokens;
  const lifetime = answer.expires_in * 1000;
  const expiresAt = now + lifetime;
  return { ...tokens, expiresAt, renewAt: expiresAt - Math.min(RENEW_EARLY_MS, lifetime / 2) };
}

export async function refreshTokens(
  { upstream, clock }: Parts,
  connection: ConnectionRow,
  { authority: { issuer, metadata, resource }, client, tokens }: SignIn,
  refreshToken: string,
): Promise<Tokens> {
  const hidden = [client.client_secret, tokens.access, refreshToken];
  const dialogue = new Dialogue(upstream, connection, hidden);
  const request = { metadata, resource, refreshToken, clientInformation: client };
  try {
    const answer = await refreshAuthorization(issuer, { ...request, fetchFn: dialogue.fetch });
    return tokensFrom(answer, clock());
  } catch (error) {
    throw dialogue.explain(error, 'Renewing the sign-in', 'Sign in again.');
  }
}

/** Asks the provider to void the tokens (RFC 7009), and says whether it did. */
export async function revokeTokens(
  { upstream }: Parts,
  connection: ConnectionRow,
  { authority: { metadata }, client, tokens }: SignIn,
): Promise<boolean> {
  const address = URL.parse(String(member(metadata, 'revocation_endpoint')));
  if (!metadata || !address) return false;
  const isBesideTokens = address.origin === new URL(metadata.token_endpoint).origin;
  if (address.protocol !== 'https:' && !isBesideTokens) return false;

  const { client_id: id, client_secret: secret = '' } = client;
  const method = selectClientAuthMethod(
    client,
    metadata.token_endpoint_auth_methods_supported ?? [],
  );
  const body = new URLSearchParams({ token: tokens.refresh ?? tokens.access });
  const headers = new Headers();
  if (method === 'client_secret_basic')
    headers.set('authorization', `Basic ${btoa(`${id}:${secret}`)}`);
  else body.set('client_id', id);
  if (method === 'client_secret_post') body.set('client_secret', secret);

  const signal = AbortSignal.timeout(REVOKE_TIMEOUT_MS);
  const { fetch } = new Dialogue(upstream, connection);
  const response = await fetch(address, { method: 'POST', headers, body, signal }).catch(
    () => null,
  );
  await response?.body?.cancel();
  return response?.ok ?? false;
}
