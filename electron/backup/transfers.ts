import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { removeDatabase, touchPrivately } from '#electron/store/files.ts';
import type { CheckedBackup } from '#shared/contract/backup.ts';
import { Refusal } from '#shared/errors.ts';

const FOLDER = 'transfers';
const IDLE_MS = 30 * 60_000;
const MOST_AT_ONCE = 4;

type Direction = 'download' | 'upload';

export interface Transfer {
  id: string;
  path: string;
  direction: Direction;
  /** Set once an upload is being checked. It takes no more pieces then. */
  checked?: Promise<CheckedBackup>;
  expiry: NodeJS.Timeout;
}

export function clearTransfers(home: string): void {
  rmSync(join(home, FOLDER), { recursive: true, force: true });
}

/** Backups on their way in or out. The service chooses each path, and a caller only gets an id. */
export class Transfers {
  readonly #folder: string;
  readonly #open = new Map<string, Transfer>();

  constructor(home: string) {
    this.#folder = join(home, FOLDER);
  }

  start(direction: Direction): Transfer {
    const [oldest] = this.#open.keys();
    if (oldest && this.#open.size >= MOST_AT_ONCE) this.discard(oldest);
    const id = randomUUID();
    const path = join(this.#folder, id);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    touchPrivately(path);
    const expiry = setTimeout(() => this.discard(id), IDLE_MS).unref();
    const transfer = { id, path, direction, expiry };
    this.#open.set(id, transfer);
    return transfer;
  }

  require(id: string, direction: Direction): Transfer {
    const transfer = this.#open.get(id);
    if (transfer?.direction !== direction) {
      throw new Refusal('not_found', `That ${direction} has ended. Start it again.`);
    }
    transfer.expiry.refresh();
    return transfer;
  }

  /** A failure leaves no half file to fill the disk. */
  async orDiscard<Result>({ id }: Transfer, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.discard(id);
      throw error;
    }
  }

  discard(id: string): void {
    const transfer = this.#open.get(id);
    if (!transfer) return;
    this.#open.delete(id);
    clearTimeout(transfer.expiry);
    removeDatabase(transfer.path);
  }
}
