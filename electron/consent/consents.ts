import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Quota } from '#electron/access/quota.ts';
import type { Caller } from '#electron/dispatch/caller.ts';
import { asRefusal } from '#electron/dispatch/dispatch.ts';
import type { Log } from '#electron/log.ts';
import type { ConsentRequest } from '#shared/consent.ts';
import { Refusal } from '#shared/errors.ts';
import {
  CALLBACK_PATH,
  callbackPort,
  type Landing,
  loopbackRedirect,
  openLanding,
} from './landing.ts';
import { type BrowserMark, newMark } from './mark.ts';
import { showPage } from './page.ts';

export const TRIP_MS = 10 * 60_000;
/** For each way in, so that a flood from browsers does not shut out the window. */
const MOST_TRIPS = 1000;
const TRIPS_PER_SENDER = 20;

export interface ConsentOptions {
  clock: () => number;
  log: Log;
  /** The loopback port for redirects, in place of `BRAINCAT_CALLBACK_PORT`; 0 picks one. */
  port?: number;
  /** Redirects go to `/callback` under this address, and its server passes them to `receive`. */
  publicUrl?: string;
}

export type TripStatus<Result> =
  { state: 'pending' } | { state: 'done'; result: Result } | { state: 'failed'; refusal: Refusal };

/** One visit of a person's browser to another site, and its return. */
export interface Trip<Result> {
  /** The `state` parameter to send. */
  state: string;
  redirectUri: string;
  /** What to reply with, so that the page opens this address. */
  request(url: string | URL): ConsentRequest;
  status(): TripStatus<Result>;
  /** Call it too when the address could not be built, or the port stays open until expiry. */
  cancel(): void;
}

interface Pending {
  via: Caller['via'];
  redirectUri: string;
  expiresAt: number;
  mark: BrowserMark | null;
  returned: boolean;
  complete(callback: URL): Promise<void>;
  fail(refusal: Refusal): void;
}

const expired = (): Refusal => new Refusal('not_found', 'This sign-in has expired. Start again.');
const cancelled = (): Refusal => new Refusal('not_found', 'This sign-in was cancelled.');

/** The pending round trips. The loopback port is open only while there is one. */
export class Consents {
  readonly #options: ConsentOptions;
  readonly #port: number;
  readonly #pending = new Map<string, Pending>();
  readonly #bySender = new Quota(
    TRIPS_PER_SENDER,
    TRIP_MS,
    'unfinished sign-ins from your network',
  );
  #landing: Promise<Landing> | null = null;
  #beginning = 0;
  #closing: Promise<unknown> = Promise.resolve();

  constructor(options: ConsentOptions) {
    this.#options = options;
    this.#port = options.port ?? callbackPort();
  }

  /** The address to register with a provider. */
  get redirectUri(): string {
    const { publicUrl } = this.#options;
    return publicUrl ? new URL(CALLBACK_PATH, publicUrl).href : loopbackRedirect(this.#port);
  }

  /**
   * `onReturn` runs at most once, with the address that the browser came back to; what it throws
   * is shown there. A trip that a browser began must end in that browser. The window and the CLI
   * need no such tie: whoever uses them can open the data folder anyway. Name the `sender` of a
   * trip that a stranger may begin.
   */
  async begin<Result>(
    via: Caller['via'],
    onReturn: (callback: URL) => Promise<Result>,
    sender?: string,
  ): Promise<Trip<Result>> {
    this.#requireRoom(via);
    const forgive =
      sender === undefined ? null : this.#bySender.take(sender, this.#options.clock());
    const redirectUri = this.#options.publicUrl ? this.redirectUri : await this.#listen();
    const state = randomBytes(32).toString('base64url');
    const timer = setTimeout(() => pending.fail(expired()), TRIP_MS).unref();
    let status: TripStatus<Result> = { state: 'pending' };

    const settle = (outcome: TripStatus<Result>): void => {
      if (!this.#pending.delete(state)) return;
      status = outcome;
      if (outcome.state === 'done') forgive?.();
      clearTimeout(timer);
      this.#closeIfIdle();
    };
    const pending: Pending = {
      via,
      redirectUri,
      expiresAt: this.#options.clock() + TRIP_MS,
      mark: via === 'browser' ? newMark(redirectUri, TRIP_MS) : null,
      returned: false,
      complete: async (callback) => settle({ state: 'done', result: await onReturn(callback) }),
      fail: (refusal) => settle({ state: 'failed', refusal }),
    };
    this.#pending.set(state, pending);

    return {
      state,
      redirectUri,
      request: (url) => ({ url: String(url), mark: pending.mark?.forPage ?? null }),
      status: () => status,
      cancel: () => pending.fail(cancelled()),
    };
  }

  /** Answers a redirect. It never rejects. */
  async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const address = URL.parse(request.url ?? '', this.#options.publicUrl ?? 'http://127.0.0.1');
    const isRedirect = request.method === 'GET' && address?.pathname === CALLBACK_PATH;
    const pending = isRedirect && this.#pending.get(address.searchParams.get('state') ?? '');
    if (!pending || pending.returned) {
      const text = 'It was used already, or has expired. Start again from Brain Catalogue.';
      return showPage(response, 404, 'Nothing is waiting for this sign-in', text);
    }

    pending.returned = true;
    try {
      if (this.#options.clock() >= pending.expiresAt) throw expired();
      if (pending.mark && !pending.mark.isOn(request)) {
        throw new Refusal(
          'forbidden',
          'This sign-in was begun in another browser, so it was stopped and nobody got access. Start it yourself, from Brain Catalogue, with cookies allowed.',
        );
      }
      await pending.complete(new URL(address.search, pending.redirectUri));
      showPage(response, 200, 'You can close this window', 'Carry on in Brain Catalogue.');
    } catch (error) {
      const refusal = asRefusal(error, 'consent', this.#options.log);
      pending.fail(refusal);
      showPage(response, 400, 'That did not work', refusal.message);
    }
  }

  async close(): Promise<void> {
    await this.#landing?.catch(() => {});
    for (const pending of this.#pending.values()) pending.fail(cancelled());
    await this.#closing;
  }

  #requireRoom(via: Caller['via']): void {
    const alike = [...this.#pending.values()].filter((pending) => pending.via === via);
    if (alike.length + this.#beginning < MOST_TRIPS) return;
    throw new Refusal('throttled', `${MOST_TRIPS} sign-ins are waiting. Try again in ten minutes.`);
  }

  async #listen(): Promise<string> {
    this.#beginning += 1;
    try {
      this.#landing ??= openLanding(this.#port, (...exchange) => void this.receive(...exchange));
      return (await this.#landing).redirectUri;
    } catch (error) {
      this.#landing = null;
      throw error;
    } finally {
      this.#beginning -= 1;
    }
  }

  #closeIfIdle(): void {
    if (!this.#landing || this.#pending.size + this.#beginning > 0) return;
    const closed = this.#landing.then((landing) => landing.close());
    this.#closing = Promise.all([this.#closing, closed]).then(() => {});
    this.#landing = null;
  }
}
