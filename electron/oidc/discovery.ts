import type { ServerMetadata } from 'openid-client';
import { addressFaults } from '#electron/manifests/target.ts';
import type { Fetch } from '#electron/upstream/network.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import { Refusal } from '#shared/errors.ts';
import { explainFault } from './faults.ts';

const WELL_KNOWN = '/.well-known/openid-configuration';
const ENDPOINTS = ['authorization_endpoint', 'token_endpoint', 'jwks_uri'] as const;
const ANSWER_BYTES = 2 ** 20;
export const TIMEOUT_S = 10;

/** People paste an issuer with or without its last slash, or its discovery address. */
export function issuerBase(issuer: string): string {
  return new URL(issuer).href.replace(WELL_KNOWN, '').replace(/\/$/, '');
}

/** Only the installation owner names the issuer, so it may be on a private network. */
export function providerFetch(upstream: Upstream, shutdown?: AbortSignal): Fetch {
  const fetch = upstream.fetcher({ publicOnly: false, maxBytes: ANSWER_BYTES });
  return (url, init = {}) => {
    const signals = [init.signal, shutdown].filter((signal) => !!signal);
    return fetch(url, { ...init, signal: AbortSignal.any(signals) });
  };
}

function unfit(message: string): Refusal {
  return new Refusal('invalid', message);
}

/** Reads the issuer's discovery document, and checks that it is that issuer's and is safe to use. */
export async function discover(fetch: Fetch, issuer: string): Promise<ServerMetadata> {
  const oidc = await import('openid-client');
  const address = new URL(issuerBase(issuer) + WELL_KNOWN);
  const found = await oidc
    .discovery(address, 'unused', undefined, undefined, {
      [oidc.customFetch]: (url, init) => fetch(url, init as RequestInit),
      timeout: TIMEOUT_S,
      execute: address.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
    })
    .catch((fault: unknown) => {
      const refusal = explainFault(fault);
      if (refusal.code === 'unreachable') throw refusal;
      throw unfit(`There is no OpenID configuration at ${address.href}. Check the issuer.`);
    });

  const metadata: ServerMetadata = found.serverMetadata();
  if (!URL.canParse(metadata.issuer) || issuerBase(metadata.issuer) !== issuerBase(issuer)) {
    throw unfit(
      `The provider calls itself "${metadata.issuer.slice(0, 200)}". If you trust that issuer, enter it instead.`,
    );
  }
  for (const endpoint of ENDPOINTS) {
    const [fault] = addressFaults(String(metadata[endpoint]));
    if (fault) throw unfit(`The provider's ${endpoint} ${fault}. Correct it at the provider.`);
  }
  return metadata;
}
