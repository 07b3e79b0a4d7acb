import type { RequestListener } from 'node:http';
import { afterEach, expect, test, vi } from 'vitest';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { anUpstream, failureOf } from '#fixtures/servers/endpoints.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';
import { discover } from './discovery.ts';

afterEach(() => void vi.unstubAllEnvs());

test.for(['challenge', 'redirect', 'issuer'])(
  'discovery for a member does not follow a public server’s %s to a private address',
  async (lure) => {
    const inner = vi.fn<RequestListener>((_request, response) => void response.end('{}'));
    const { port } = await listenOnLoopback(inner);
    const inside = `http://inner.test:${port}`;
    const target = `http://server.test:${port}/mcp`;

    // Public for one look-up a request, so that a direct dial could only ever be refused.
    let isPublic = true;
    const resolver = vi.fn(async (name: string) => {
      const address = name === 'server.test' && isPublic ? '172.32.0.1' : '127.0.0.1';
      isPublic = false;
      return [address];
    });
    const proxied: string[] = [];
    const proxy = await listenOnLoopback(({ url = '' }, response) => {
      isPublic = true;
      proxied.push(new URL(url).hostname);
      const challenge = lure === 'challenge' ? `Bearer resource_metadata="${inside}"` : 'Bearer';
      if (url === target) response.writeHead(401, { 'www-authenticate': challenge }).end();
      else if (lure === 'redirect') response.writeHead(302, { location: inside }).end();
      else response.end(JSON.stringify({ resource: target, authorization_servers: [inside] }));
    });
    for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
      vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
    }
    vi.stubEnv('http_proxy', proxy.origin);

    const connection = { transport: 'streamable_http', target, publicOnly: 1 } as ConnectionRow;
    const upstream = anUpstream({ resolver });
    const discovering = discover(upstream, connection);
    // Discovery follows no redirect to another origin. The guarded fetch does, and checks it.
    if (lure === 'redirect') await expect(discovering).rejects.toThrow('not HTTPS');
    const guarded = () => upstream.fetcher({ publicOnly: true })(`${target}/moved`);
    const failure = await failureOf(lure === 'redirect' ? guarded() : discovering);
    expect(failure.fault).toBe('private_address');
    expect(failure.message).toContain('inner.test');
    expect(new Set(proxied)).toEqual(new Set(['server.test']));
    expect(inner).not.toHaveBeenCalled();
  },
);
