import { randomUUID } from 'node:crypto';
import type { Store } from '#electron/store/store.ts';
import { listSecrets } from '#electron/vault/secrets.ts';
import type { Provider } from '#shared/contract/oidc.ts';
import { Refusal } from '#shared/errors.ts';

export const INSTALLATION = { kind: 'installation' } as const;
export const CLIENT_SECRET = 'OIDC client secret';

export type ProviderFields = Omit<Provider, 'hasSecret' | 'revision'>;

export interface ProviderRow extends Provider {
  stamp: string;
}

export function findProvider(store: Store): ProviderRow | undefined {
  const row = store.get<Omit<ProviderRow, 'hasSecret'>>(
    `SELECT name, issuer, client_id AS clientId, scopes, groups_claim AS groupsClaim, stamp, revision
     FROM oidc_provider`,
  );
  if (!row) return undefined;
  const hasSecret = listSecrets(store, INSTALLATION).some(({ name }) => name === CLIENT_SECRET);
  return { ...row, hasSecret };
}

export function requireProvider(store: Store): ProviderRow {
  const provider = findProvider(store);
  if (provider) return provider;
  throw new Refusal(
    'not_found',
    'No sign-in provider is set. The installation owner can set one in Settings, or with "braincat oidc set".',
  );
}

export function saveProvider(store: Store, fields: ProviderFields, revision: number): void {
  store.run(
    `INSERT OR REPLACE INTO oidc_provider
       (name, issuer, client_id, scopes, groups_claim, stamp, revision, singleton)
     VALUES (@name, @issuer, @clientId, @scopes, @groupsClaim, @stamp, @revision, 1)`,
    { ...fields, stamp: randomUUID(), revision },
  );
}

/** For work that has waited since it read the provider. */
export function requireUnchanged(store: Store, provider: ProviderRow | undefined): void {
  if (findProvider(store)?.stamp === provider?.stamp) return;
  throw new Refusal('conflict', 'The sign-in provider was changed meanwhile. Try again.');
}
