import { LIMITS } from '#shared/limits.ts';
import type { Resolver } from './addresses.ts';
import { boundedBody } from './bounded-body.ts';
import type { Dialer } from './dialer.ts';
import { networkFailure } from './explain.ts';
import { timedOut, UpstreamFailure } from './failure.ts';
import { followRedirects } from './redirects.ts';

/** For a request that brings no signal of its own. */
const REQUEST_TIMEOUT_MS = 30_000;

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

export interface FetchPolicy {
  /** Refuses loopback, private and link-local addresses, after redirects too. */
  publicOnly: boolean;
  /** The most that a body, or one event of a stream, may hold. 32 MiB by default. */
  maxBytes?: number;
  onOverflow?: (failure: UpstreamFailure) => void;
}

export interface Network {
  /** A `fetch` that fails with an `UpstreamFailure`, or with the reason of its signal. */
  fetcher(policy: FetchPolicy): Fetch;
  requirePublicHost(url: URL): Promise<void>;
  close(): Promise<void>;
}

/** The one way out to other machines. */
export function createNetwork(resolver?: Resolver): Network {
  let dialer: Promise<Dialer> | undefined;

  function loadDialer(): Promise<Dialer> {
    return (dialer ??= import('./dialer.ts').then(({ Dialer }) => new Dialer(resolver)));
  }

  async function send(url: URL, init: RequestInit, policy: FetchPolicy): Promise<Response> {
    if (url.protocol !== 'https:' && url.protocol !== 'http:') {
      const message = 'Only http and https addresses can be reached. Check the address.';
      throw new UpstreamFailure('no_connection', message, { unsent: true });
    }
    const signal = init.signal ?? AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    try {
      const answer = await (await loadDialer()).send(url, { ...init, signal }, policy.publicOnly);
      const isEventStream = /^text\/event-stream/i.test(answer.headers.get('content-type') ?? '');
      const limit = policy.maxBytes ?? LIMITS.mcpMessageBytes;
      const body = answer.body?.pipeThrough(boundedBody(limit, isEventStream, policy.onOverflow));
      // The global class, which libraries test for with `instanceof`.
      const { status, statusText } = answer;
      const response = new Response(body, { status, statusText, headers: [...answer.headers] });
      return Object.defineProperty(response, 'url', { value: url.href });
    } catch (error) {
      init.signal?.throwIfAborted();
      throw signal.aborted ? timedOut(REQUEST_TIMEOUT_MS) : networkFailure(error, url);
    }
  }

  return {
    fetcher(policy): Fetch {
      return async (address, init = {}) =>
        followRedirects((url, options) => send(url, options, policy), new URL(address), init);
    },
    async requirePublicHost(url): Promise<void> {
      await (await loadDialer()).requirePublicHost(url);
    },
    async close(): Promise<void> {
      await (await dialer)?.close();
    },
  };
}
