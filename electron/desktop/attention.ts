import type { Client } from '#shared/client.ts';
import type { Approval } from '#shared/contract/calls.ts';
import { visible } from '#shared/words.ts';

/** However busy the service is, the tray reads it this often at most. */
const SETTLE_MS = 200;
/** What a notification has room for. */
const ARGUMENT_CHARACTERS = 120;

/** How things stand for whoever is signed in to the window. */
export interface Standing {
  waiting: number;
  paused: boolean;
  mayPause: boolean;
}

export interface Note {
  title: string;
  body: string;
}

export interface Surfaces {
  /** Null while nobody is signed in. */
  show(standing: Standing | null): void;
  /** Returns a way to withdraw the notification. */
  notify(note: Note): () => void;
}

/** Linux desktops read a body as markup, so its signs are spelt as JSON would. */
function inert(text: string): string {
  return visible(text).replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
}

export function noteFor({ actor, device, connection, tool, ...call }: Approval): Note {
  const who = device ? `${actor} on ${device.name}` : actor;
  const text = JSON.stringify(call.arguments);
  // The start of the arguments could pass for all of them.
  const shown = text.length > ARGUMENT_CHARACTERS ? 'Open the inbox to read its arguments.' : text;
  return {
    title: 'A call waits for your approval',
    body: `${inert(`${who} calls ${tool} of ${connection.name}`)}\n${inert(shown)}`,
  };
}

/** Keeps the tray and the notifications true to what the window's session may see. */
export class Attention {
  readonly #call: Client;
  readonly #surfaces: Surfaces;
  readonly #notified = new Map<string, () => void>();
  #shown?: string;
  #timer?: NodeJS.Timeout;
  #isClosed = false;

  constructor(call: Client, surfaces: Surfaces) {
    this.#call = call;
    this.#surfaces = surfaces;
  }

  /** Something may have changed. */
  nudge(): void {
    if (this.#isClosed) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.refresh();
    }, SETTLE_MS);
  }

  async refresh(): Promise<void> {
    const seen = await this.#read().catch(() => null);
    if (this.#isClosed) return;
    this.#notify(seen?.approvals ?? []);
    // A menu that is replaced while it is open closes, so only a change is shown.
    const standing = seen?.standing ?? null;
    if (JSON.stringify(standing) === this.#shown) return;
    this.#shown = JSON.stringify(standing);
    this.#surfaces.show(standing);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#notify([]);
  }

  async #read(): Promise<{ standing: Standing; approvals: Approval[] } | null> {
    const { account } = await this.#call('session.state', {});
    if (!account) return null;
    const { paused, pendingApprovals: waiting } = await this.#call('calls.state', {});
    const approvals = waiting > 0 ? (await this.#call('approval.list', {})).approvals : [];
    return { standing: { waiting, paused: paused !== null, mayPause: account.isOwner }, approvals };
  }

  #notify(approvals: Approval[]): void {
    for (const [id, withdraw] of this.#notified) {
      if (approvals.some((approval) => approval.id === id)) continue;
      this.#notified.delete(id);
      withdraw();
    }
    for (const approval of approvals) {
      if (this.#notified.has(approval.id)) continue;
      this.#notified.set(approval.id, this.#surfaces.notify(noteFor(approval)));
    }
  }
}
