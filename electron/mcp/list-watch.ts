import { type Id, LIST_STAMP, notificationText } from './wire.ts';

export interface Subscriber {
  send: (notification: string) => void;
  /** The `subscriptions/listen` request of a 2026 client. */
  id?: Id;
}

export function subscriptionMeta(id: Id | undefined): object {
  return { 'io.modelcontextprotocol/subscriptionId': id };
}

/** Tells a session's subscribers when its list differs from the one that they last knew of. */
export class ListWatch {
  readonly #subscribers = new Set<Subscriber>();
  #told: string;
  #current: string;

  constructor(current: string, told = current) {
    this.#current = current;
    this.#told = told;
  }

  get stamp(): string {
    return this.#told;
  }

  /** Returns a way to stop. A change that nobody has heard of yet is told at once. */
  subscribe(subscriber: Subscriber): () => void {
    this.#subscribers.add(subscriber);
    this.update(this.#current);
    return () => this.#subscribers.delete(subscriber);
  }

  update(stamp: string): void {
    this.#current = stamp;
    if (stamp === this.#told || this.#subscribers.size === 0) return;
    this.#told = stamp;
    for (const { send, id } of this.#subscribers) {
      const _meta = { ...subscriptionMeta(id), [LIST_STAMP]: stamp };
      send(notificationText('tools/list_changed', { _meta }));
    }
  }
}
