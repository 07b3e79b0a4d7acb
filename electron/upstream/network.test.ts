import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { anUpstream, failureOf } from '#fixtures/servers/endpoints.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';
import { isPublicAddress } from './addresses.ts';

const run = promisify(execFile);
const resolver = async () => ['127.0.0.1'];
const showHeaders: RequestListener = (request, response) =>
  void response.end(JSON.stringify(request.headers));

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

test('addresses are sorted into public and not', () => {
  const inner = `127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
    :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 ::7f00:1 64:ff9b::a00:1 2002:a00:1::1`;
  expect(inner.split(/\s+/).filter(isPublicAddress)).toEqual([]);
  const outer = ['172.32.0.1', '::ffff:172.32.0.1', '64:ff9b::ac20:1', '2a00::1'];
  expect(outer.filter(isPublicAddress)).toEqual(outer);
});

test('a name that resolves to loopback is refused, even when a socket to it is open', async () => {
  const handler = vi.fn(showHeaders);
  const { port } = await listenOnLoopback(handler);
  const upstream = anUpstream({ resolver });
  const url = `http://server.test:${port}/`;
  await (await upstream.fetcher({ publicOnly: false })(url)).text();
  const failure = await failureOf(upstream.fetcher({ publicOnly: true })(url));
  expect(failure.fault).toBe('private_address');
  expect(handler).toHaveBeenCalledOnce();
});

test('a name that does not resolve is named', async () => {
  const fetch = anUpstream({ resolver: async () => [] }).fetcher({ publicOnly: false });
  expect((await failureOf(fetch('http://absent.test/'))).message).toContain('was not found');
});

test('a redirect keeps headers within its origin, and carries nothing beyond', async () => {
  const other = await listenOnLoopback(showHeaders);
  const { origin } = await listenOnLoopback((request, response) => {
    const location = { '/near': '/', '/far': other.origin, '/loop': '/loop' }[request.url ?? ''];
    if (location) response.writeHead(307, { location }).end();
    else showHeaders(request, response);
  });
  const fetch = anUpstream().fetcher({ publicOnly: false });
  const headers = { authorization: 'planted', 'x-key': 'planted' };
  expect(await (await fetch(`${origin}/near`, { headers })).json()).toMatchObject(headers);
  expect(await (await fetch(`${origin}/far`, { headers })).text()).not.toContain('planted');
  const post = fetch(`${origin}/far`, { method: 'POST', body: 'planted' });
  expect((await failureOf(post)).fault).toBe('redirected');
  expect((await failureOf(fetch(`${origin}/loop`))).fault).toBe('redirected');
});

test('a body may reach its limit, and not pass it', async () => {
  const { origin } = await listenOnLoopback((_request, response) => void response.end('12345'));
  const read = async (maxBytes: number) =>
    (await anUpstream().fetcher({ publicOnly: false, maxBytes })(origin)).text();
  expect(await read(5)).toBe('12345');
  expect((await failureOf(read(4))).fault).toBe('too_large');
});

test('a proxy is used, and the guard holds behind it and after a redirect', async () => {
  const inner = vi.fn(showHeaders);
  const { origin, port } = await listenOnLoopback(inner);
  const proxy = await listenOnLoopback((request, response) => {
    if (request.url?.endsWith('/inward')) response.writeHead(302, { location: origin }).end();
    else response.end('from the proxy');
  });
  vi.stubEnv('http_proxy', proxy.origin);
  // Public for one look-up at a time, so that a direct dial could only ever be refused.
  const lookUp = vi.fn(resolver);
  const fetch = anUpstream({ resolver: lookUp }).fetcher({ publicOnly: true });
  const url = `http://server.test:${port}/`;

  lookUp.mockResolvedValueOnce(['172.32.0.1']);
  expect(await (await fetch(url)).text()).toBe('from the proxy');
  lookUp.mockResolvedValueOnce(['172.32.0.1']);
  expect((await failureOf(fetch(`${url}inward`))).fault).toBe('private_address');
  expect((await failureOf(fetch(url))).fault).toBe('private_address');
  expect(inner).not.toHaveBeenCalled();
});

test('a certificate is refused until the system trusts it', async () => {
  const folder = scratchFolder();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  await run('openssl', request.split(' '), { cwd: folder });
  const [key, cert] = ['key.pem', 'cert.pem'].map((file) => readFileSync(join(folder, file)));
  const { port } = await listenOnLoopback(createServer({ key, cert }, showHeaders));
  const url = `https://127.0.0.1:${port}/`;
  const failure = await failureOf(anUpstream().fetcher({ publicOnly: false })(url));
  expect(failure.fault).toBe('certificate');
  if (process.platform !== 'linux') return;

  // A process reads the system's certificates once.
  const script = `
    const { createNetwork } = await import('#electron/upstream/network.ts');
    console.log((await createNetwork().fetcher({ publicOnly: false })('${url}')).status);
    process.exit();`;
  const env = { SSL_CERT_FILE: join(folder, 'cert.pem') };
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], { env });
  expect(stdout).toBe('200\n');
});
