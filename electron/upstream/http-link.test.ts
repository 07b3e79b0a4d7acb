import { describe, expect, test, vi } from 'vitest';
import { anUpstream, failureOf, httpEndpoint } from '#fixtures/servers/endpoints.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';

const patient = { timeoutMs: 30_000 };

describe.each(['streamable_http', 'sse'] as const)('over %s', (transport) => {
  const failureAt = (url: string, fields = {}) =>
    failureOf(anUpstream().listTools(httpEndpoint(url, { transport, ...fields })));

  test('missing credentials are unauthorized', async () => {
    const { url } = await scriptedHttpServer({ bearer: 'planted-value' });
    expect(await failureAt(url)).toMatchObject({ kind: 'unauthorized', status: 401 });
  });

  test('a port that fetch never dials is named as that', async () => {
    const { message } = await failureAt('http://127.0.0.1:9/mcp');
    expect(message).toContain('127.0.0.1:9 belongs to another protocol');
  });

  test('a closed port is named, without the query', async () => {
    const { url, port, stop } = await scriptedHttpServer();
    await stop();
    const { message } = await failureAt(`${url}?key=planted-value`);
    expect(message).toContain(`127.0.0.1:${port} was refused`);
    expect(message).not.toContain('planted');
  });

  test.each([200, 404])('a web page with status %d is not an MCP server', async (status) => {
    const { origin } = await listenOnLoopback((_request, response) => {
      response.writeHead(status, { 'content-type': 'text/html' }).end('<p>Hello</p>');
    });
    expect((await failureAt(origin)).fault).toBe('not_mcp');
  });

  test('a redirect to another origin is reported, and not followed', async () => {
    const elsewhere = await scriptedHttpServer();
    const { url } = await scriptedHttpServer({ redirectTo: `${elsewhere.url}?key=planted-value` });
    const { message } = await failureAt(url);
    expect(message).toContain(`redirected to ${elsewhere.url},`);
    expect(elsewhere.entries()).toEqual([]);
  });

  test('loopback is refused where only public addresses are allowed', async () => {
    const server = await scriptedHttpServer();
    expect((await failureAt(server.url, { publicOnly: true })).fault).toBe('private_address');
    expect(server.entries()).toEqual([]);
  });

  test('a silent server times out', async () => {
    const { origin } = await listenOnLoopback(() => {});
    const opening = anUpstream().open(httpEndpoint(origin, { transport }), { timeoutMs: 100 });
    expect((await failureOf(opening)).fault).toBe('timeout');
  });
});

test('a token is sent from a header or a provider, and redacted when it comes back', async () => {
  const { url } = await scriptedHttpServer({ bearer: 'planted-value' });
  const headers = { Authorization: 'Bearer planted-value' };
  const authProvider = { token: async () => 'planted-value' };
  for (const fields of [{ headers, secrets: ['planted-value'] }, { authProvider }]) {
    const session = await anUpstream().open(httpEndpoint(url, fields));
    const result = await session.callTool(aTool('echo'), { said: 'planted-value' }, patient);
    expect(result.content).toEqual([{ type: 'text', text: '{"said":"[redacted]"}' }]);
  }
});

test('a server that ignores the version probe is greeted the older way', async () => {
  const { endpoint } = await scriptedHttpServer({ onProbe: 'ignore' });
  expect((await anUpstream().open(endpoint)).protocolVersion).toMatch(/^2025/);
});

test('a session that the server has forgotten ends, and says that the call did not run', async () => {
  const server = await scriptedHttpServer();
  const onClosed = vi.fn();
  const session = await anUpstream().open(server.endpoint, { onClosed });
  server.forgetSessions();
  const failure = await failureOf(session.callTool(aTool('echo'), {}, patient));
  expect(failure).toMatchObject({ fault: 'closed', unsent: true });
  expect(onClosed).toHaveBeenCalledOnce();
  expect(session.isOpen).toBe(false);
});
