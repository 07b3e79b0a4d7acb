import type { Changes } from '#electron/dispatch/changes.ts';
import type { Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { KeychainSlot, VaultStatus } from '#shared/contract/vault.ts';
import { Refusal } from '#shared/errors.ts';
import { eraseOnDelete } from './erasure.ts';
import { findVaultId, listSlots, saveSlot, type VaultKey } from './key-rows.ts';
import { Keychains } from './keychains.ts';
import { fillSlots, type Opened, openUnattended, type VaultParts } from './opening.ts';
import { wrapWithPassphrase } from './passphrase.ts';
import { remedyFor } from './remedy.ts';
import { type Secrets, secretsUnder } from './secrets.ts';
import type { VaultSettings } from './settings.ts';

/** After a failure, the keychain is left alone for this long, so that calls do not each prompt. */
const RETRY_AFTER_MS = 60_000;

/** Holds the vault key, in memory only, from the first time that a secret is needed. */
export class Vault {
  readonly parts: VaultParts;
  readonly #changes: Changes;
  readonly #secrets: Secrets;
  /** Slots whose keychain answered without the key. They are wrapped afresh once it is known. */
  readonly #unfit = new Set<KeychainSlot>();
  #opened: Opened | null = null;
  #failedAt: number | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(store: Store, changes: Changes, clock: () => number, settings: VaultSettings) {
    this.parts = { store, clock, settings, keychains: new Keychains(settings) };
    this.#changes = changes;
    this.#secrets = secretsUnder(store, () => this.#requireKey().bytes);
    eraseOnDelete(store);
  }

  /** Opens the vault if it is not open yet, or refuses as `locked`. */
  async open(): Promise<Secrets> {
    if (!this.#opened) await this.exclusively(() => this.key());
    return this.#secrets;
  }

  /** Gives a copy of the catalogue a passphrase slot, so that it opens on another machine. */
  addPassphraseTo(copy: Store, passphrase: string): Promise<void> {
    const { settings, clock } = this.parts;
    return this.exclusively(async () => {
      const wrapped = await wrapWithPassphrase(await this.key(), passphrase, settings.scryptCost);
      copy.transaction(() => saveSlot({ store: copy, now: clock() }, 'passphrase', wrapped));
    });
  }

  status(): Omit<VaultStatus, 'secrets'> {
    const { store, keychains } = this.parts;
    const state = this.#state();
    return {
      state,
      created: !!findVaultId(store),
      inUse: this.#opened?.slot ?? null,
      slots: listSlots(store).map(({ kind, setAt }) => ({ kind, setAt: instant(setAt) })),
      keychains: keychains.kinds,
      remedy: state === 'locked' ? this.#remedy() : null,
    };
  }

  /** Whatever reads or changes the slots takes its turn here, since each waits part-way. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** The key, or a `locked` refusal. `insist` tries again however recently it failed. In turn only. */
  async key({ insist = false } = {}): Promise<VaultKey> {
    const { clock } = this.parts;
    const resting = this.#failedAt !== null && clock() < this.#failedAt + RETRY_AFTER_MS;
    if (!this.#opened && (insist || !resting)) {
      this.#opened = await openUnattended(this.parts, this.#unfit);
      this.#failedAt = this.#opened ? null : clock();
      this.#changes.touch();
    }
    return this.#requireKey();
  }

  /** Opens the vault with a key that came from a person's passphrase. In turn only. */
  async openWith(key: VaultKey): Promise<void> {
    if (this.#opened) return;
    this.#opened = { key, slot: 'passphrase' };
    this.#changes.touch();
    await fillSlots(this.parts, key, [...this.#unfit]);
  }

  /** Forgets the key, and what was learnt about the slots. */
  discardKey(): void {
    this.#opened = null;
    this.#failedAt = null;
    this.#unfit.clear();
    this.#changes.touch();
  }

  async close(): Promise<void> {
    this.parts.keychains.close();
    await this.#queue;
    this.discardKey();
  }

  #state(): VaultStatus['state'] {
    if (this.#opened) return 'open';
    if (this.#failedAt !== null) return 'locked';
    const { store, settings, keychains } = this.parts;
    const atHand = [...keychains.kinds, ...(settings.passphrase ? ['passphrase'] : [])];
    const promising = findVaultId(store)
      ? listSlots(store).some(({ kind }) => atHand.includes(kind))
      : atHand.length > 0;
    return promising ? 'idle' : 'locked';
  }

  #remedy(): string {
    const { store, settings } = this.parts;
    const kinds = listSlots(store).map(({ kind }) => kind);
    return remedyFor(kinds, !!findVaultId(store), !!settings.passphrase);
  }

  #requireKey(): VaultKey {
    if (!this.#opened) throw new Refusal('locked', this.#remedy());
    return this.#opened.key;
  }
}
