import * as oidc from 'openid-client';
import type { Trip } from '#electron/consent/consents.ts';
import type { Fetch } from '#electron/upstream/network.ts';
import { type GroupReading, readGroups } from './claims.ts';
import { TIMEOUT_S } from './discovery.ts';
import { explainFault } from './faults.ts';
import type { ProviderRow } from './provider-rows.ts';

/** What an ID token says, after its signature, issuer, audience and expiry were checked. */
export interface Snapshot extends GroupReading {
  subject: string;
}

export interface SignedIn {
  snapshot: Snapshot;
  refreshToken: string | null;
}

export interface Authorization {
  url: URL;
  redeem(callback: URL): Promise<SignedIn>;
}

function authentication(server: oidc.ServerMetadata, secret: string | null): oidc.ClientAuth {
  if (secret === null) return oidc.None();
  const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
  return takesPost ? oidc.ClientSecretPost(secret) : oidc.ClientSecretBasic(secret);
}

const rethrow = (fault: unknown): Promise<never> => Promise.reject(explainFault(fault));

/** Speaks to the provider. It loads openid-client, so reach it through `connect`. */
export class ProviderClient {
  readonly #provider: ProviderRow;
  readonly #config: oidc.Configuration;
  /** By the refresh token that is being spent. */
  readonly #onRotation = new Map<unknown, (token: string) => void>();

  constructor(
    provider: ProviderRow,
    server: oidc.ServerMetadata,
    secret: string | null,
    fetch: Fetch,
  ) {
    const config = new oidc.Configuration(
      server,
      provider.clientId,
      undefined,
      authentication(server, secret),
    );
    config.timeout = TIMEOUT_S;
    config[oidc.customFetch] = async (url, init) => {
      const response = await fetch(url, init as RequestInit);
      if (response.ok && init.body instanceof URLSearchParams) {
        await this.#noticeRotation(init.body, response);
      }
      return response;
    };
    if (new URL(provider.issuer).protocol === 'http:') oidc.allowInsecureRequests(config);
    oidc.enableNonRepudiationChecks(config);
    this.#provider = provider;
    this.#config = config;
  }

  async authorize({ state, redirectUri }: Trip<unknown>): Promise<Authorization> {
    const { scopes } = this.#provider;
    const pkceCodeVerifier = oidc.randomPKCECodeVerifier();
    const nonce = oidc.randomNonce();
    const url = oidc.buildAuthorizationUrl(this.#config, {
      redirect_uri: redirectUri,
      scope: scopes,
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(pkceCodeVerifier),
      code_challenge_method: 'S256',
      // OpenID Connect has providers ignore `offline_access` otherwise.
      ...(scopes.split(' ').includes('offline_access') && { prompt: 'consent' }),
    });

    const redeem = async (callback: URL): Promise<SignedIn> => {
      const checks = { pkceCodeVerifier, expectedState: state, expectedNonce: nonce };
      const reply = await oidc
        .authorizationCodeGrant(this.#config, callback, checks)
        .catch(rethrow);
      // Expecting a nonce makes the ID token obligatory.
      const snapshot = this.#snapshot(reply.claims() as oidc.IDToken);
      return { snapshot, refreshToken: reply.refresh_token ?? null };
    };
    return { url, redeem };
  }

  /**
   * Null if the provider sent no ID token. `onRotation` gets a new refresh token as it arrives: the
   * old one is spent by then, even if fetching the keys to verify the rest goes on to fail.
   */
  async refresh(token: string, onRotation: (token: string) => void): Promise<Snapshot | null> {
    this.#onRotation.set(token, onRotation);
    try {
      const claims = (await oidc.refreshTokenGrant(this.#config, token).catch(rethrow)).claims();
      return claims ? this.#snapshot(claims) : null;
    } finally {
      this.#onRotation.delete(token);
    }
  }

  async #noticeRotation(sent: URLSearchParams, response: Response): Promise<void> {
    const spent = sent.get('refresh_token');
    const onRotation = this.#onRotation.get(spent);
    if (!onRotation) return;
    const { refresh_token: next } = (await response.clone().json()) as Record<string, unknown>;
    if (typeof next === 'string' && next && next !== spent) onRotation(next);
  }

  #snapshot(claims: oidc.IDToken): Snapshot {
    return { subject: claims.sub, ...readGroups(claims, this.#provider.groupsClaim) };
  }
}
