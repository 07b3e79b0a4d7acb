import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { createSecureContext, getCACertificates, type SecureContext } from 'node:tls';
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { isLoopback } from '#shared/loopback.ts';
import { guardedLookup, requirePublic, type Resolver } from './addresses.ts';

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];

async function systemResolver(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

/** Sends single requests, with the system's trust and proxy, to the addresses that are allowed. */
export class Dialer {
  readonly #resolver: Resolver;
  readonly #agents = new Map<string, Dispatcher>();
  #trust: SecureContext | undefined;

  constructor(resolver: Resolver = systemResolver) {
    this.#resolver = resolver;
  }

  async send(url: URL, init: RequestInit, publicOnly: boolean): ReturnType<typeof fetch> {
    const proxied = !isLoopback(url) && PROXY_VARIABLES.some((name) => process.env[name]);
    // A literal address is never looked up, and a proxy looks a name up out of our sight.
    if (publicOnly && (isIP(hostOf(url)) || proxied)) await this.requirePublicHost(url);

    const dispatcher = this.#agent(publicOnly, proxied, url.protocol === 'https:');
    const options = { ...init, redirect: 'manual', dispatcher };
    return fetch(url, options as Parameters<typeof fetch>[1]);
  }

  async requirePublicHost(url: URL): Promise<void> {
    const host = hostOf(url);
    requirePublic(host, isIP(host) ? [host] : await this.#resolver(host));
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#agents.values(), (agent) => agent.destroy()));
  }

  /** Guarded requests have their own pool, so that none reuses a socket that was not checked. */
  #agent(publicOnly: boolean, proxied: boolean, secure: boolean): Dispatcher {
    const key = `${publicOnly} ${proxied} ${secure}`;
    let agent = this.#agents.get(key);
    if (agent) return agent;
    const tls = secure ? { secureContext: (this.#trust ??= systemTrust()) } : {};
    const connect = { ...tls, lookup: guardedLookup(this.#resolver, publicOnly) };
    // A call may be silent for as long as its own timeout allows.
    const options = { connect, headersTimeout: 0, bodyTimeout: 0 };
    agent = proxied ? new EnvHttpProxyAgent({ ...options, proxyTls: tls }) : new Agent(options);
    this.#agents.set(key, agent);
    return agent;
  }
}

function systemTrust(): SecureContext {
  const ca = new Set([...getCACertificates('default'), ...getCACertificates('system')]);
  return createSecureContext({ ca: [...ca] });
}
