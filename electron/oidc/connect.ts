import type { Parts } from '#electron/parts.ts';
import type { ProviderClient } from './client.ts';
import { discover, providerFetch } from './discovery.ts';
import {
  CLIENT_SECRET,
  INSTALLATION,
  requireUnchanged,
  type ProviderRow,
} from './provider-rows.ts';

/** Discovers afresh each time, so that a provider that is down is known before a browser opens. */
export async function connect(
  { store, vault, upstream }: Parts,
  provider: ProviderRow,
  shutdown?: AbortSignal,
): Promise<ProviderClient> {
  const secrets = provider.hasSecret ? await vault.open() : null;
  // Another issuer's secret must not be sent to this one.
  requireUnchanged(store, provider);
  const secret = secrets?.get(INSTALLATION, CLIENT_SECRET) ?? null;

  const fetch = providerFetch(upstream, shutdown);
  const server = await discover(fetch, provider.issuer);
  const { ProviderClient } = await import('./client.ts');
  return new ProviderClient(provider, { ...server, issuer: provider.issuer }, secret, fetch);
}
