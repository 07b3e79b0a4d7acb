import type { Parts } from '#electron/parts.ts';
import {
  dropSecrets,
  listSecrets,
  type SecretOwner,
  type Secrets,
} from '#electron/vault/secrets.ts';
import { Refusal } from '#shared/errors.ts';

const NAME = 'OIDC refresh token';

const ownerOf = (id: string): SecretOwner => ({ kind: 'account', id });

/** Each account's refresh token: in the vault or, while that is locked, in memory alone. */
export class RefreshTokens {
  readonly #parts: Parts;
  readonly #unsaved = new Map<string, string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Null while the vault is locked. A keychain that has said no is not asked again from here. */
  async openVault(): Promise<Secrets | null> {
    const { vault } = this.#parts;
    if (vault.status().state === 'locked') return null;
    try {
      return await vault.open();
    } catch (error) {
      if (error instanceof Refusal && error.code === 'locked') return null;
      throw error;
    }
  }

  has(accountId: string): boolean {
    const stored = listSecrets(this.#parts.store, ownerOf(accountId));
    return this.#unsaved.has(accountId) || stored.some(({ name }) => name === NAME);
  }

  /** Moves a token that waited in memory into the vault, once that is open. */
  get(secrets: Secrets | null, accountId: string): string | null {
    const unsaved = this.#unsaved.get(accountId);
    if (unsaved && secrets) this.put(secrets, accountId, unsaved);
    return unsaved ?? secrets?.get(ownerOf(accountId), NAME) ?? null;
  }

  put(secrets: Secrets | null, accountId: string, token: string): void {
    const { store, clock } = this.#parts;
    if (secrets) {
      secrets.put({ store, now: clock() }, ownerOf(accountId), NAME, token);
      this.#unsaved.delete(accountId);
    } else {
      this.drop(accountId);
      this.#unsaved.set(accountId, token);
    }
  }

  drop(accountId: string): void {
    const { store } = this.#parts;
    store.transaction(() => dropSecrets(store, ownerOf(accountId), NAME));
    this.#unsaved.delete(accountId);
  }
}
