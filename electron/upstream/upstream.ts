import type { Resolver } from './addresses.ts';
import type { Endpoint } from './endpoint.ts';
import { findCommand, readLoginPath } from './login-path.ts';
import { createNetwork, type Fetch, type FetchPolicy } from './network.ts';
import type { Surroundings } from './open.ts';
import { Reaper } from './reaper.ts';
import type { Listing, Patience, Session, SessionHooks } from './session.ts';

/** The client side of MCP. Whatever fails here, fails with an `UpstreamFailure`. */
export interface Upstream {
  /** `timeoutMs` and `signal` bound the opening, not the session. */
  open(endpoint: Endpoint, options?: SessionHooks & Patience): Promise<Session>;
  /** Opens, lists and closes. It calls no tool, and ends the process that it started. */
  listTools(endpoint: Endpoint, patience?: Patience): Promise<Listing>;
  /** The absolute path of a command: a name on the login shell's PATH, or a path from `cwd`. */
  resolveCommand(command: string, cwd?: string): Promise<string>;
  /** The guarded `fetch`, for every request that leaves the service. */
  fetcher(policy: FetchPolicy): Fetch;
  /** Fails if the host has an address that is not public. It dials nothing. */
  requirePublicHost(url: URL): Promise<void>;
  /** Ends every session, those still opening included. */
  close(): Promise<void>;
}

/** Loads, starts and contacts nothing until it is used. */
export function createUpstream({ resolver }: { resolver?: Resolver } = {}): Upstream {
  const shutdown = new AbortController();
  const network = createNetwork(resolver);
  let path: Promise<string> | undefined;
  const surroundings: Surroundings = {
    network,
    reaper: new Reaper(),
    loginPath: () => (path ??= readLoginPath()),
    live: new Map(),
    shutdown: shutdown.signal,
  };

  async function open(endpoint: Endpoint, options: SessionHooks & Patience = {}): Promise<Session> {
    // The shell starts up while the SDK loads.
    if (endpoint.transport === 'stdio') void surroundings.loginPath();
    const { openSession } = await import('./open.ts');
    return openSession(endpoint, options, surroundings);
  }

  return {
    open,
    fetcher: (policy) => network.fetcher(policy),
    requirePublicHost: (url) => network.requirePublicHost(url),

    async listTools(endpoint, patience): Promise<Listing> {
      const session = await open(endpoint, patience);
      try {
        return await session.listTools(patience);
      } finally {
        await session.close();
      }
    },

    async resolveCommand(command, cwd): Promise<string> {
      return findCommand(command, await surroundings.loginPath(), cwd);
    },

    async close(): Promise<void> {
      shutdown.abort();
      await Promise.all(Array.from(surroundings.live.values(), (end) => end()));
      await network.close();
    },
  };
}
