import {
  exchangeAuthorization,
  registerClient,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Parts } from '#electron/parts.ts';
import type { Secrets } from '#electron/vault/secrets.ts';
import { Refusal } from '#shared/errors.ts';
import { Dialogue } from './dialogue.ts';
import { discover } from './discovery.ts';
import { type Authority, readOwnClient, readSignIn, type SignIn, signInRow } from './rows.ts';
import { scopeNames } from './scopes.ts';
import { tokensFrom } from './token-endpoint.ts';

const OWN_CLIENT = 'Register a client with the provider, and enter it as your own client.';

export interface Authorization {
  url: URL;
  /** Exchanges the code that the browser came back with. `scope` is what was given. */
  finish(callback: URL): Promise<{ signIn: SignIn; scope: string }>;
}

interface Return {
  state: string;
  redirectUri: string;
}

async function register(
  dialogue: Dialogue,
  { issuer, metadata }: Authority,
  redirectUri: string,
  scope: string,
): Promise<SignIn['client']> {
  if (metadata && !metadata.registration_endpoint) {
    throw new Refusal(
      'invalid',
      `This provider does not let apps register themselves. ${OWN_CLIENT}`,
    );
  }
  const methods = metadata?.token_endpoint_auth_methods_supported ?? ['none'];
  const clientMetadata = {
    client_name: 'Brain Catalogue',
    application_type: redirectUri.startsWith('https:') ? 'web' : 'native',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: ['none', 'client_secret_basic', 'client_secret_post'].find(
      (method) => methods.includes(method),
    ),
  };
  const options = { metadata, clientMetadata, scope: scope || undefined, fetchFn: dialogue.fetch };
  return registerClient(issuer, options).catch((error: unknown) => {
    if (metadata) throw dialogue.explain(error, 'Registering with the provider', OWN_CLIENT);
    throw new Refusal(
      'invalid',
      'This server offers no OAuth sign-in. Check whether it takes a key instead.',
    );
  });
}

function ownClientAt(
  secrets: Secrets,
  connection: ConnectionRow,
  issuer: string,
): SignIn['client'] | null {
  const own = readOwnClient(secrets, connection);
  if (!own) return null;
  if (own.issuer === issuer) return { client_id: own.id, client_secret: own.secret };
  throw new Refusal(
    'conflict',
    'The server now names another provider than the one that your own client belongs to, so the client was not sent there. Enter a client of the new provider, or remove yours.',
  );
}

function codeIn(
  { searchParams }: URL,
  { issuer, metadata }: Authority,
  dialogue: Dialogue,
): string {
  try {
    validateAuthorizationResponseIssuer({
      iss: searchParams.get('iss') ?? undefined,
      expectedIssuer: metadata && issuer,
      issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
    });
  } catch {
    const message =
      'The answer did not come from the provider that was asked, so it was not used. Start again.';
    throw new Refusal('forbidden', message);
  }
  const [code, error] = [searchParams.get('code'), searchParams.get('error')];
  if (code && !error) return code;
  if (error === 'access_denied') {
    throw new Refusal('forbidden', 'Access was denied at the provider. Sign in again to allow it.');
  }
  const reason = dialogue.quote(searchParams.get('error_description') ?? error ?? 'no code');
  throw new Refusal('invalid', `The provider ended the sign-in (${reason}). Try again.`);
}

/** From discovery to the address of the consent page. It stores nothing. */
export async function authorize(
  { store, vault, upstream, clock }: Parts,
  connection: ConnectionRow,
  { state, redirectUri }: Return,
): Promise<Authorization> {
  const { authority, scope: needed } = await discover(upstream, connection);
  const { issuer, metadata, resource } = authority;
  const secrets = await vault.open();
  const row = signInRow(store, connection);
  const earlier = row?.issuer === issuer ? readSignIn(secrets, connection) : null;

  const names = scopeNames(earlier?.asked, needed, earlier ? row?.wantedScope : undefined);
  const staysOffline = names.length > 0 && metadata?.scopes_supported?.includes('offline_access');
  const asked = scopeNames(...names, staysOffline ? 'offline_access' : undefined).join(' ');

  const own = ownClientAt(secrets, connection, issuer);
  const setUp = new Dialogue(upstream, connection);
  // Each time, since a provider that has forgotten a client never sends the browser back.
  const client = own ?? (await register(setUp, authority, redirectUri, asked));

  const common = { metadata, resource, clientInformation: client };
  const request = { ...common, state, redirectUrl: redirectUri, scope: asked };
  const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, request).catch(
    (error: unknown) => {
      throw setUp.explain(error, 'Starting the sign-in', 'Tell whoever runs the server.');
    },
  );

  async function finish(callback: URL): ReturnType<Authorization['finish']> {
    const hidden = [client.client_secret, codeVerifier, callback.searchParams.get('code') ?? ''];
    const dialogue = new Dialogue(upstream, connection, hidden);
    const answer = await exchangeAuthorization(issuer, {
      ...common,
      authorizationCode: codeIn(callback, authority, dialogue),
      iss: callback.searchParams.get('iss') ?? undefined,
      codeVerifier,
      redirectUri,
      fetchFn: dialogue.fetch,
    }).catch((error: unknown) => {
      const remedy = own ? 'Check your own client’s id and secret.' : 'Sign in again.';
      throw dialogue.explain(error, 'Getting a token', remedy);
    });
    const { origin } = new URL(connection.target);
    const tokens = tokensFrom(answer, clock());
    const signIn = { origin, authority, client, asked, tokens };
    return { signIn, scope: scopeNames(answer.scope ?? asked).join(' ') };
  }

  return { url: authorizationUrl, finish };
}
