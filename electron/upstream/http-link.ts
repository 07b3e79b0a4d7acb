import {
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { sendWithToken } from './bearer.ts';
import type { HttpEndpoint } from './endpoint.ts';
import { closed, UpstreamFailure } from './failure.ts';
import type { Link } from './link.ts';
import type { Network } from './network.ts';
import type { Redactor } from './redact.ts';
import { redirectedElsewhere, redirectTarget } from './redirects.ts';
import { within } from './waiting.ts';

const FAREWELL_MS = 1000;

export function httpLink(endpoint: HttpEndpoint, network: Network, redactor: Redactor): Link {
  const url = new URL(endpoint.url);
  const broken = Promise.withResolvers<UpstreamFailure>();
  const guarded = network.fetcher({ publicOnly: endpoint.publicOnly, onOverflow: broken.resolve });
  let current: Transport | undefined;
  /** The SSE transport keeps only the text of an error, so the failure itself is kept here. */
  let streamFailure: UpstreamFailure | undefined;
  let isStreaming = false;

  function send(target: URL, init: RequestInit, headers: Headers): Promise<Response> {
    if (!endpoint.authProvider) return guarded(target, { ...init, headers });
    return sendWithToken(endpoint.authProvider, redactor, (token) => {
      if (token) headers.set('authorization', `Bearer ${token}`);
      return guarded(target, { ...init, headers });
    });
  }

  // Credentials are added here, so that they go to the server's own origin alone.
  async function fetch(address: string | URL, init: RequestInit = {}): Promise<Response> {
    const target = new URL(address);
    if (target.origin !== url.origin) return guarded(target, init);
    const headers = new Headers(init.headers);
    for (const [name, value] of Object.entries(endpoint.headers)) {
      if (!headers.has(name)) headers.set(name, value);
    }
    if (target.pathname !== url.pathname) return send(target, init, headers);
    try {
      const response = await send(target, init, headers);
      const next = redirectTarget(response, target);
      if (next && next.origin !== url.origin) {
        await response.body?.cancel();
        throw redirectedElsewhere(next);
      }
      isStreaming ||= response.headers.get('content-type')?.includes('event-stream') === true;
      return response;
    } catch (error) {
      if (endpoint.transport === 'sse' && error instanceof UpstreamFailure) streamFailure = error;
      throw error;
    }
  }

  function sseTransport(): Transport {
    const transport = new SSEClientTransport(url, { fetch });
    // Left alone, the stream would reconnect to a session that was never initialised.
    transport.onerror = (error) => {
      if (isStreaming && error instanceof SseError) broken.resolve(closed());
    };
    return transport;
  }

  return {
    broken: broken.promise,
    stderr: () => '',
    elaborate: (failure) => streamFailure ?? failure,

    transport(): Transport {
      current =
        endpoint.transport === 'sse'
          ? sseTransport()
          : new StreamableHTTPClientTransport(url, { fetch });
      return current;
    },

    async close(): Promise<void> {
      if (current instanceof StreamableHTTPClientTransport) {
        await within(FAREWELL_MS, current.terminateSession());
      }
      await current?.close();
    },
  };
}
