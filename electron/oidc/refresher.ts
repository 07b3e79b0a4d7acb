import { requireAccount } from '#electron/access/account-rows.ts';
import { asService } from '#electron/audit/record.ts';
import { asRefusal } from '#electron/dispatch/dispatch.ts';
import type { Parts } from '#electron/parts.ts';
import type { Secrets } from '#electron/vault/secrets.ts';
import { Refusal } from '#shared/errors.ts';
import type { ProviderClient, Snapshot } from './client.ts';
import { connect } from './connect.ts';
import { GrantRefused } from './faults.ts';
import { dropSnapshot, findLink, listLinks, noteTrouble, saveSnapshot } from './link-rows.ts';
import { findProvider, type ProviderRow } from './provider-rows.ts';
import type { RefreshTokens } from './refresh-tokens.ts';

export const ROUND_MS = 60_000;
/** A third of a snapshot's life, which leaves ten more tries before it lapses. */
const DUE_MS = 5 * 60_000;
const AT_ONCE = 4;
const CLOSE_GRACE_MS = 2000;

const NO_TOKEN =
  'There is no refresh token to renew the groups with. Sign in through the provider again.';
const LOCKED = 'The vault is locked, so the groups are not renewed. Unlock it, or sign in again.';
const NO_ID_TOKEN =
  'The provider sends no ID token on a refresh, so only a sign-in renews the groups.';

/** What the refreshes of one round share. */
interface Round {
  provider: ProviderRow;
  client: () => Promise<ProviderClient>;
}

/** Renews accounts' groups with their refresh tokens, never two at once for one account. */
export class Refresher {
  readonly #parts: Parts;
  readonly #tokens: RefreshTokens;
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #shutdown = new AbortController();
  #timer?: NodeJS.Timeout;
  #isClosing = false;

  constructor(parts: Parts, tokens: RefreshTokens) {
    this.#parts = parts;
    this.#tokens = tokens;
  }

  /** Refreshes what is due, now and from now on. */
  start(): void {
    const run = (): void =>
      void this.#refreshDue().catch((error) => this.#parts.log.failure('oidc.refresh', error));
    this.#timer ??= setInterval(run, ROUND_MS).unref();
    run();
  }

  refresh(provider: ProviderRow, accountId: string): Promise<void> {
    return this.#refreshOnce(this.#newRound(provider), accountId);
  }

  /** Waits a moment for answers under way, since each may hold the only valid token. */
  async close(): Promise<void> {
    this.#isClosing = true;
    clearInterval(this.#timer);
    const deadline = setTimeout(() => this.#shutdown.abort(), CLOSE_GRACE_MS);
    await Promise.allSettled(this.#underWay.values());
    clearTimeout(deadline);
  }

  #newRound(provider: ProviderRow): Round {
    let client: Promise<ProviderClient> | undefined;
    return {
      provider,
      client: () => (client ??= connect(this.#parts, provider, this.#shutdown.signal)),
    };
  }

  async #refreshDue(): Promise<void> {
    const { store, clock } = this.#parts;
    const provider = findProvider(store);
    if (!provider) return;
    const round = this.#newRound(provider);
    const due = listLinks(store).filter(
      ({ accountId, snapshotAt }) =>
        (snapshotAt ?? 0) + DUE_MS <= clock() && this.#tokens.has(accountId),
    );
    const queue = due.values();
    const work = async (): Promise<void> => {
      for (const { accountId } of queue) await this.#refreshOnce(round, accountId);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  async #refreshOnce(round: Round, accountId: string): Promise<void> {
    if (this.#isClosing) return;
    const running =
      this.#underWay.get(accountId) ??
      this.#renew(round, accountId).finally(() => this.#underWay.delete(accountId));
    this.#underWay.set(accountId, running);
    await running;
  }

  async #renew(round: Round, accountId: string): Promise<void> {
    const { store, log } = this.#parts;
    if (requireAccount(store, accountId).disabled) return;
    try {
      if (!this.#tokens.has(accountId)) throw new Refusal('conflict', NO_TOKEN);
      const secrets = await this.#tokens.openVault();
      if (!this.#tokens.get(secrets, accountId)) throw new Refusal('locked', LOCKED);
      await this.#exchange(round.provider, await round.client(), secrets, accountId);
    } catch (error) {
      if (this.#shutdown.signal.aborted) return;
      noteTrouble(store, accountId, asRefusal(error, 'oidc.refresh', log).message);
    }
  }

  async #exchange(
    provider: ProviderRow,
    client: ProviderClient,
    secrets: Secrets | null,
    accountId: string,
  ): Promise<void> {
    const { store } = this.#parts;
    const isSameProvider = (): boolean => findProvider(store)?.stamp === provider.stamp;
    let token = this.#tokens.get(secrets, accountId);
    if (!token || !isSameProvider()) return;
    // A new sign-in or an unlinking replaces the token, and makes this answer worthless.
    const isStillHeld = (): boolean => this.#tokens.get(secrets, accountId) === token;

    try {
      const snapshot = await client.refresh(token, (rotated) => {
        if (!isStillHeld()) return;
        this.#tokens.put(secrets, accountId, rotated);
        token = rotated;
      });
      if (isStillHeld() && isSameProvider()) this.#accept(accountId, snapshot);
    } catch (error) {
      if (!isStillHeld()) return;
      if (!(error instanceof GrantRefused)) throw error;
      store.transaction(() => {
        this.#tokens.drop(accountId);
        dropSnapshot(asService(this.#parts), requireAccount(store, accountId), error.message);
      });
    }
  }

  #accept(accountId: string, snapshot: Snapshot | null): void {
    const { store } = this.#parts;
    if (!snapshot) throw new Refusal('invalid', NO_ID_TOKEN);
    if (snapshot.subject !== findLink(store, accountId)?.subject) throw new GrantRefused();
    const acting = asService(this.#parts);
    const account = requireAccount(store, accountId);
    store.transaction(() => saveSnapshot(acting, account, snapshot, acting.now));
  }
}
