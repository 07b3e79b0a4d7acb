import { describe, expect, test } from 'vitest';
import { connectTo, SERVER } from '#fixtures/connect.ts';
import { exchange } from '#fixtures/http.ts';
import { anInstallation } from '#fixtures/installation.ts';
import { aHost, bridgeTo, eventually, serveInProcess, textOf } from '#fixtures/mcp-clients.ts';
import { rights } from '#fixtures/scenario.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';
import { LIMITS } from '#shared/limits.ts';

const TOOLS = ['echo', 'fail', 'hang', 'large', 'reply'].map((name) => aTool(name));
const PING = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });

/** `reader` has Use on the profile `all`, and a device. */
async function gateway(tools = TOOLS) {
  const app = await anInstallation();
  const server = scriptedProgram({ tools });
  await connectTo(app, server, { tools });
  await app.usableProfile('all', ['server']);
  const reader = await app.addMember('reader');
  await app.grant('all', 'reader', 'use');
  const { token } = await app.addDevice('reader');
  const { url, socket, stop } = await serveInProcess(app);
  const http = (query = 'profile=all') => ({ url: `${url}/mcp?${query}`, token });
  const bridge = (...args: string[]) => bridgeTo(app.home, token, ['--profile', 'all', ...args]);
  const post = (body: string, headers = {}, path = '/mcp?profile=all') =>
    exchange(
      { socketPath: socket, path, headers: { authorization: `Bearer ${token}`, ...headers } },
      body,
    );
  return { app, server, reader, token, url, http, bridge, post, stop };
}

describe('who is let in', () => {
  test("a device's token, and no other", async () => {
    const { app, post } = await gateway();
    expect(await post(PING)).toMatchObject({
      status: 200,
      body: expect.stringContaining('"result":{}'),
    });
    for (const token of ['', app.service.operatorToken, `bcd_${'x'.repeat(43)}`]) {
      expect(await post(PING, { authorization: `Bearer ${token}` })).toMatchObject({ status: 401 });
    }
  });

  test('no other site, on the loopback port', async () => {
    const { url, token } = await gateway();
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const to = { host: '127.0.0.1', port: new URL(url).port, path: '/mcp?profile=all' };
    expect(await exchange({ ...to, headers }, PING)).toMatchObject({ status: 200 });
    const fromSite = { ...headers, origin: 'https://example.com' };
    expect(await exchange({ ...to, headers: fromSite }, PING)).toMatchObject({ status: 403 });
  });

  test.each(['revoking the device', 'disabling the account'])(
    '%s ends its sessions and calls',
    async (how) => {
      const { app, reader, server, bridge, http } = await gateway();
      const [piped, overHttp] = await Promise.all([aHost(bridge()), aHost(http())]);
      const calls = Promise.allSettled([piped.call('server__hang'), overHttp.call('server__hang')]);
      await eventually(() => expect(server.calls()).toHaveLength(2));
      if (how === 'revoking the device') await reader('device.revoke', { device: 'laptop' });
      else await app.owner('account.disable', { user: 'reader' });
      await Promise.all([piped.closed, calls]);
      await eventually(() => expect(server.received('notifications/cancelled')).toHaveLength(2));
      await expect(overHttp.names()).rejects.toThrow(/unknown or revoked/);
    },
  );
});

describe('a session', () => {
  test('begins without Use, says why, and works once Use is granted', async () => {
    const { app, http } = await gateway();
    await app.grant('all', 'reader', 'manage');
    const host = await aHost(http(), 'SDK 2 in 2026');
    expect(host.instructions).toContain('Use');
    expect(await host.names()).toEqual([]);
    const refusal = await host.call('server__echo');
    expect([refusal.isError, textOf(refusal)]).toEqual([true, expect.stringContaining('Use')]);
    await app.grant('all', 'reader', 'use');
    await eventually(() => expect(host.onChange).toHaveBeenCalledOnce());
    expect(textOf(await host.call('server__echo', { a: 1 }))).toBe('{"a":1}');
  });

  test('hears of a lapsed grant, and not of changes that leave its list alone', async () => {
    const { app, http } = await gateway();
    const host = await aHost(http(), 'SDK 2 in 2026');
    await app.owner('environment.add', { brain: 'main', name: 'staging' });
    expect(await host.names()).toHaveLength(TOOLS.length);
    const subject = { kind: 'user', name: 'reader' } as const;
    const expiresAt = new Date(app.now + 1500).toISOString();
    expect(host.onChange).not.toHaveBeenCalled();
    await app.owner('grant.set', {
      brain: 'main',
      profile: 'all',
      subject,
      rights: rights('use'),
      expiresAt,
    });
    await eventually(() => expect(host.onChange).toHaveBeenCalledOnce());
    expect(await host.names()).toEqual([]);
  });

  test('stays in the Brain that it began in', async () => {
    const { app, http } = await gateway();
    const host = await aHost(http());
    await app.owner('brain.create', { name: 'other' });
    await app.owner('member.set', { brain: 'other', user: 'reader', role: 'reader' });
    expect(await host.names()).toHaveLength(TOOLS.length);
    await app.owner('brain.archive', { brain: 'main' });
    expect(textOf(await host.call('server__echo'))).toContain('"main" is archived');
  });

  test('does not follow the name of its Brain to another', async () => {
    const { app, http } = await gateway();
    const host = await aHost(http('profile=all&brain=main'));
    await app.owner('brain.rename', { brain: 'main', name: 'old' });
    expect(textOf(await host.call('server__echo'))).toBe('{}');
  });

  test('leaves a call that the service cuts off in doubt', async () => {
    const { app, server, http, stop } = await gateway();
    const host = await aHost(http());
    void host.call('server__hang').catch(() => {});
    await eventually(() => expect(server.calls()).toHaveLength(1));
    await stop();
    const entries = async () => (await app.owner('activity.log', {})).entries;
    await eventually(async () => expect(await entries()).toMatchObject([{ outcome: 'unknown' }]));
  });

  test('is the unit of "once per session"', async () => {
    const { app, reader, http } = await gateway();
    const { revision } = await app.owner('connection.get', SERVER);
    await app.owner('connection.setPolicy', { ...SERVER, revision, default: 'session' });
    async function allowed(call: Promise<object>) {
      const id = await eventually(async () => (await reader('approval.list', {})).approvals[0]!.id);
      await reader('approval.decide', { id, allow: true });
      return textOf(await call);
    }
    const [first, second] = [await aHost(http()), await aHost(http())];
    expect(await allowed(first.call('server__echo'))).toBe('{}');
    expect(textOf(await first.call('server__echo'))).toBe('{}');
    expect(await allowed(second.call('server__echo'))).toBe('{}');
  });

  test("passes on a server's own JSON-RPC error", async () => {
    const host = await aHost((await gateway()).http());
    await expect(host.call('server__fail', { message: 'No such page' })).rejects.toMatchObject({
      code: -32000,
      message: expect.stringContaining('No such page'),
    });
  });

  test('gives a 2025 client the output of a 2026 server in a form that it accepts', async () => {
    const tools = [{ ...aTool('reply'), outputSchema: { type: 'array' } }];
    const { http } = await gateway(tools);
    const result = { content: [], structuredContent: [1] };
    const [old, modern] = [await aHost(http()), await aHost(http(), 'SDK 2 in 2026')];
    expect((await old.tools())[0]).not.toHaveProperty('outputSchema');
    expect((await old.call('server__reply', { result })).structuredContent).toEqual({
      result: [1],
    });
    expect((await modern.tools())[0]).toHaveProperty('outputSchema', { type: 'array' });
    expect((await modern.call('server__reply', { result })).structuredContent).toEqual([1]);
  });

  test('with --search has three tools, behind the same gate', async () => {
    const { app, server, bridge } = await gateway();
    const host = await aHost(bridge('--search'));
    expect(await host.names()).toEqual(['search', 'describe', 'call']);
    const name = 'server__echo';
    expect((await host.call('search', { query: 'echo' })).structuredContent).toMatchObject({
      tools: [{ name }],
    });
    expect((await host.call('describe', { name })).structuredContent).toMatchObject({
      tool: { name, inputSchema: { type: 'object' } },
    });
    expect(textOf(await host.call('call', { name, arguments: { a: 1 } }))).toBe('{"a":1}');
    expect(await host.call('search')).toMatchObject({ isError: true });
    await app.grant('all', 'reader');
    expect(await host.call('call', { name })).toMatchObject({ isError: true });
    expect(server.calls()).toHaveLength(1);
  });
});

describe('messages', () => {
  test('of 30 MB pass, and one past the limit is refused without ending the session', async () => {
    const { bridge, http } = await gateway();
    const [piped, overHttp] = await Promise.all([aHost(bridge()), aHost(http())]);
    expect(
      textOf(await overHttp.call('server__echo', { text: 'x'.repeat(30e6) })).length,
    ).toBeGreaterThan(30e6);
    const text = 'x'.repeat(LIMITS.mcpMessageBytes);
    for (const host of [piped, overHttp]) {
      await expect(host.call('server__echo', { text })).rejects.toThrow('at most 32 MiB');
      expect(textOf(await host.call('server__echo'))).toBe('{}');
    }
  });

  test('that are malformed get an error that names the fault', async () => {
    const { post } = await gateway();
    const modern = (version: string) =>
      JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/list',
        params: { _meta: { 'io.modelcontextprotocol/protocolVersion': version } },
      });
    const faults = {
      '{': -32700,
      '[]': -32600,
      null: -32600,
      [modern('2099-01-01')]: -32022,
      [modern('2026-07-28')]: -32020,
    };
    for (const [body, code] of Object.entries(faults)) {
      const reply = await post(body);
      expect([reply.status, JSON.parse(reply.body).error.code]).toEqual([400, code]);
    }
    expect(await post(PING, {}, '/mcp?profil=all')).toMatchObject({
      status: 400,
      body: expect.stringContaining('profil'),
    });
  });
});
