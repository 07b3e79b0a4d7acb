import type { Parts } from '#electron/parts.ts';
import { isDamage, storageRefusal } from '#electron/store/faults.ts';
import { instant } from '#electron/store/values.ts';
import type { CommunityResults, MirrorState } from '#shared/contract/registry.ts';
import { Refusal } from '#shared/errors.ts';
import { pull, readLive } from './api.ts';
import { type Entry, fingerprintOf } from './entry.ts';
import { Meilisearch } from './meilisearch.ts';
import { Mirror } from './mirror.ts';
import { rank } from './ranking.ts';
import type { Peer } from './request.ts';
import { readMeilisearchKey, settingsOf } from './settings.ts';

const FRESH_MS = 60 * 60_000;
const RETRY_MS = 60_000;
const ANSWER_BYTES = 8 * 2 ** 20;

/** Keeps the mirror in step with the registry, and searches it. One lasts until a setting changes. */
export class Community {
  readonly #parts: Parts;
  readonly #mirror: Mirror;
  readonly #stop = new AbortController();
  readonly #registry: Peer;
  readonly #meilisearch: (Peer & { hasKey: boolean }) | null;
  #syncing: Promise<void> | null = null;
  /** What a sync met in the mirror's file. It is thrown to the next caller. */
  #damage: Error | null = null;
  #failure: { refusal: Refusal; at: number } | null = null;

  constructor(parts: Parts) {
    const { url, meilisearch } = settingsOf(parts.store);
    // Only the owner sets these addresses, so they may be private ones.
    const fetch = parts.upstream.fetcher({ publicOnly: false, maxBytes: ANSWER_BYTES });
    const { signal } = this.#stop;
    this.#parts = parts;
    this.#registry = { label: 'The registry', url, fetch, signal };
    this.#meilisearch = meilisearch && { label: 'Meilisearch', ...meilisearch, fetch, signal };
    this.#mirror = new Mirror(parts.home);
    try {
      this.#mirror.follow(url);
    } catch (error) {
      this.#mirror.close();
      throw error;
    }
  }

  get state(): MirrorState {
    if (this.#damage) throw this.#damage;
    const { syncedAt = null, skipped = 0 } = this.#mirror.progress;
    return {
      entries: this.#mirror.size,
      syncing: this.#syncing !== null,
      syncedAt: instant(syncedAt),
      skipped,
      failure: this.#failure?.refusal.message ?? null,
    };
  }

  async sync(): Promise<MirrorState> {
    await this.#startSync();
    if (this.#failure) throw this.#damage ?? this.#failure.refusal;
    return this.state;
  }

  async search(text: string): Promise<CommunityResults> {
    if (this.#isDue()) void this.#startSync();
    let unavailable: string | null = null;
    let candidates;
    try {
      if (this.#isSent()) candidates = await (await this.#openIndex())?.candidates(text);
    } catch (error) {
      if (!(error instanceof Refusal) || this.#stop.signal.aborted) throw error;
      unavailable = error.message;
    }
    const results = rank(candidates ?? this.#mirror.candidates(text), text);
    return { results, unavailable, mirror: this.state };
  }

  /** The live entry, if it is still the one that its person saw. */
  async requireUnchanged(name: string, seen: string | undefined): Promise<Entry> {
    const mirrored = this.#mirror.find(name);
    if (!mirrored) {
      throw new Refusal('not_found', `The mirror has no "${name}". Search for its exact name.`);
    }
    const live = await readLive(this.#registry, name);
    if (!live) {
      this.#mirror.remove(name);
      throw new Refusal('not_found', `"${name}" is no longer in the registry. Nothing was added.`);
    }
    if (fingerprintOf(live) === (seen ?? mirrored.fingerprint)) return live;
    this.#mirror.record([{ ...live, isLatest: true }]);
    throw new Refusal(
      'conflict',
      `"${name}" has changed in the registry, so nothing was added. Look at it again first.`,
    );
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#syncing;
    this.#mirror.close();
  }

  /** Until Meilisearch has the whole list, the built-in index answers. */
  #isSent(): boolean {
    return this.#meilisearch !== null && this.#mirror.progress.sentTo === this.#meilisearch.url;
  }

  #isDue(): boolean {
    const now = this.#parts.clock();
    if (this.#failure) return now - this.#failure.at >= RETRY_MS;
    const { syncedAt = -Infinity, pass } = this.#mirror.progress;
    const awaitsSending = this.#meilisearch !== null && !this.#isSent();
    return now - syncedAt >= FRESH_MS || pass !== undefined || awaitsSending;
  }

  async #openIndex(): Promise<Meilisearch | null> {
    const peer = this.#meilisearch;
    const key = peer?.hasKey ? await readMeilisearchKey(this.#parts.vault) : null;
    return peer && new Meilisearch(peer, key, this.#mirror);
  }

  /** Never rejects. */
  #startSync(): Promise<void> {
    return (this.#syncing ??= this.#runSync().finally(() => {
      this.#syncing = null;
      this.#parts.changes.touch();
    }));
  }

  async #runSync(): Promise<void> {
    const { clock, log } = this.#parts;
    this.#failure = null;
    try {
      await pull(this.#registry, this.#mirror, clock);
      await (await this.#openIndex())?.update();
    } catch (error) {
      if (isDamage(error)) this.#damage = error as Error;
      const known = error instanceof Refusal ? error : storageRefusal(error);
      if (!known && !this.#stop.signal.aborted) log.failure('registry.sync', error);
      const refusal = known ?? new Refusal('internal', 'The sync stopped early. Try again.');
      this.#failure = { refusal, at: clock() };
    }
  }
}
