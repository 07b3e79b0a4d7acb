import type { Client } from '@modelcontextprotocol/client';
import type { Endpoint } from './endpoint.ts';
import { explain } from './explain.ts';
import { cancelled, closed, timedOut, type UpstreamFailure } from './failure.ts';
import { handshake } from './handshake.ts';
import { httpLink } from './http-link.ts';
import type { Link } from './link.ts';
import type { Network } from './network.ts';
import { Program } from './program.ts';
import type { Reaper } from './reaper.ts';
import { Redactor } from './redact.ts';
import { type Patience, Session, type SessionHooks } from './session.ts';
import { stdioLink } from './stdio-link.ts';
import { within } from './waiting.ts';

/** A program may have to download itself first, as `npx` does. */
const START_TIMEOUT_MS = 60_000;
const CONNECT_TIMEOUT_MS = 20_000;
const SUBSCRIBE_WAIT_MS = 1000;

export interface Surroundings {
  network: Network;
  reaper: Reaper;
  loginPath: () => Promise<string>;
  /** Every link that has not yet been closed, with the way to end it. */
  live: Map<Link, () => Promise<void>>;
  shutdown: AbortSignal;
}

export async function openSession(
  endpoint: Endpoint,
  options: SessionHooks & Patience,
  surroundings: Surroundings,
): Promise<Session> {
  const { live, shutdown } = surroundings;
  const isProgram = endpoint.transport === 'stdio';
  const { signal, timeoutMs = isProgram ? START_TIMEOUT_MS : CONNECT_TIMEOUT_MS } = options;
  const redactor = new Redactor(endpoint.secrets);
  const path = isProgram ? await surroundings.loginPath() : '';
  if (shutdown.aborted) throw closed(true);
  if (signal?.aborted) throw cancelled(true);

  const link = startLink(endpoint, path, redactor, surroundings);
  const attempt = new AbortController();
  const interrupted = Promise.withResolvers<never>();
  const onAbort = (): void => interrupted.reject(cancelled(true));
  const timer = setTimeout(() => interrupted.reject(timedOut(timeoutMs)), timeoutMs);
  signal?.addEventListener('abort', onAbort);
  void link.broken.then(interrupted.reject);
  live.set(link, () => {
    interrupted.reject(closed(true));
    return link.close();
  });

  async function connect(): Promise<Session> {
    // The timer above ends the wait, with the better message.
    const patience = { signal: attempt.signal, timeout: 2 * timeoutMs };
    const client = await handshake(link, endpoint, patience, options.acceptsFormDefaults);
    if (options.onToolsChanged) await within(SUBSCRIBE_WAIT_MS, subscribe(client));
    attempt.signal.throwIfAborted();
    return new Session(client, link, redactor, options);
  }

  try {
    const session = await Promise.race([connect(), interrupted.promise]);
    if (shutdown.aborted) await session.close();
    else live.set(link, () => session.close());
    return session;
  } catch (error) {
    const failure: UpstreamFailure = explain(link.elaborate(explain(error, redactor)), redactor);
    attempt.abort();
    await link.close();
    throw failure;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
  }
}

function startLink(
  endpoint: Endpoint,
  path: string,
  redactor: Redactor,
  { network, reaper, live }: Surroundings,
): Link {
  try {
    const inner =
      endpoint.transport === 'stdio'
        ? stdioLink(new Program(endpoint, path, reaper, redactor))
        : httpLink(endpoint, network, redactor);
    let closing: Promise<void> | undefined;
    const link: Link = {
      ...inner,
      close: () => (closing ??= inner.close().finally(() => live.delete(link))),
    };
    return link;
  } catch (error) {
    throw explain(error, redactor);
  }
}

/** From 2026 on, changes are announced only to a client that asks. */
async function subscribe(client: Client): Promise<void> {
  const announces = client.getServerCapabilities()?.tools?.listChanged;
  if (announces && client.getProtocolEra() === 'modern') {
    await client.listen({ toolsListChanged: true });
  }
}
