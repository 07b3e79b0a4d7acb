import type { Moment } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { type Binding, seal, unseal } from './seal.ts';

export type SecretOwner =
  | { kind: 'connection'; id: string; alias: string | null }
  | { kind: 'account'; id: string }
  | { kind: 'installation' };

export interface SecretEntry {
  name: string;
  setAt: number;
  /** Differs for each value that was ever put. */
  version: number;
}

/** The open vault. Its calls are synchronous, so that they fit inside a transaction. */
export interface Secrets {
  /** Replaces any older value. Call it in the transaction that audits the change. */
  put(moment: Moment, owner: SecretOwner, name: string, value: string): void;
  /** Stores a refreshed form of the same credential. Its version and its time stay as they are. */
  renew(owner: SecretOwner, name: string, value: string): void;
  /** Null when it is not set. A value that was altered or moved is refused as a `conflict`. */
  get(owner: SecretOwner, name: string): string | null;
}

const OWNED = 'connection_id IS ? AND account_id IS ? AND alias = ?';

function columnsOf(owner: SecretOwner): [string | null, string | null, string] {
  if (owner.kind === 'connection') return [owner.id, null, owner.alias ?? ''];
  return [null, owner.kind === 'account' ? owner.id : null, ''];
}

function bindingOf(owner: SecretOwner, name: string): Binding {
  return ['secret', ...columnsOf(owner), name];
}

/** Which secrets are set. It needs no key, so it works while the vault is locked. */
export function listSecrets(store: Store, owner: SecretOwner): SecretEntry[] {
  return store.all<SecretEntry>(
    `SELECT name, set_at AS setAt, version FROM secrets WHERE ${OWNED} ORDER BY name`,
    ...columnsOf(owner),
  );
}

/** Changes whenever one of the owner's secrets is set, replaced or dropped. It needs no key. */
export function secretsStamp(store: Store, owner: SecretOwner): string {
  return listSecrets(store, owner)
    .map(({ version }) => version)
    .join('.');
}

/** Drops the named secret, or all of the owner's, and says how many. It needs no key. */
export function dropSecrets(store: Store, owner: SecretOwner, name?: string): number {
  return store.run(
    `DELETE FROM secrets WHERE ${OWNED} AND name = ifnull(?, name)`,
    ...columnsOf(owner),
    name ?? null,
  );
}

export function countSecrets(store: Store): number {
  return store.count('SELECT count(*) FROM secrets');
}

/** `currentKey` is asked each time, so that a handle kept across a reset cannot use the old key. */
export function secretsUnder(store: Store, currentKey: () => Buffer): Secrets {
  return {
    put({ now }: Moment, owner: SecretOwner, name: string, value: string): void {
      const sealed = seal(currentKey(), bindingOf(owner, name), Buffer.from(value));
      store.transaction(() => {
        dropSecrets(store, owner, name);
        store.run(
          `INSERT INTO secrets (connection_id, account_id, alias, name, set_at, sealed)
           VALUES (?, ?, ?, ?, ?, ?)`,
          ...columnsOf(owner),
          name,
          now,
          sealed,
        );
      });
    },

    renew(owner: SecretOwner, name: string, value: string): void {
      const sealed = seal(currentKey(), bindingOf(owner, name), Buffer.from(value));
      const sql = `UPDATE secrets SET sealed = ? WHERE ${OWNED} AND name = ?`;
      store.transaction(() => store.run(sql, sealed, ...columnsOf(owner), name));
    },

    get(owner: SecretOwner, name: string): string | null {
      const [sealed] = store.column<Buffer>(
        `SELECT sealed FROM secrets WHERE ${OWNED} AND name = ?`,
        ...columnsOf(owner),
        name,
      );
      if (!sealed) return null;
      const plain = unseal(currentKey(), bindingOf(owner, name), sealed);
      if (plain) return plain.toString();
      throw new Refusal(
        'conflict',
        `The stored secret "${name}" is damaged or was altered outside the app. Enter it again.`,
      );
    },
  };
}
