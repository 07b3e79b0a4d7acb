import { describe, expect, test, vi } from 'vitest';
import { anUpstream, failureOf } from '#fixtures/servers/endpoints.ts';
import { aTool, type Script } from '#fixtures/servers/script.ts';
import { scriptedHttpServer, scriptedProgram } from '#fixtures/servers/scripted.ts';
import { LIMITS } from '#shared/limits.ts';

const patient = { timeoutMs: 30_000 };
const soon = { timeout: 20_000 };

describe.each([
  ['stdio, 2025', async (script: Script = {}) => scriptedProgram(script)],
  ['stdio, 2026', async (script: Script = {}) => scriptedProgram({ ...script, modern: true })],
  ['HTTP, 2025', (script: Script = {}) => scriptedHttpServer({ ...script, eventStream: true })],
  ['HTTP, 2026', (script: Script = {}) => scriptedHttpServer({ ...script, modern: true })],
])('%s', (_name, aServer) => {
  test('reads every page, keeps unknown fields and sets a bad tool aside', async () => {
    const good = [{ ...aTool('first'), novel: [1], annotations: { novel: true } }, aTool('last')];
    const server = await aServer({ tools: [good[0], { name: 'bad' }, good[1]], pageSize: 1 });
    const { tools, setAside } = await anUpstream().listTools(server.endpoint);
    expect(tools).toEqual(good);
    expect(setAside).toEqual([{ name: 'bad', reason: expect.stringContaining('inputSchema') }]);
    expect(server.calls()).toEqual([]);
  });

  test('passes results and errors on, with nothing changed but secrets', async () => {
    const { endpoint } = await aServer();
    const session = await anUpstream().open({ ...endpoint, secrets: ['planted-value'] });
    const result = { content: [{ type: 'novel', depth: 3 }], structuredContent: [1], novel: null };
    expect(await session.callTool(aTool('reply'), { result }, patient)).toEqual(result);

    const input = { message: 'bad planted-value' };
    const echoed = await session.callTool(aTool('echo'), input, patient);
    expect(echoed.content).toEqual([{ type: 'text', text: '{"message":"bad [redacted]"}' }]);
    const failure = await failureOf(session.callTool(aTool('fail'), input, patient));
    expect(failure.rpcError).toEqual({ code: -32000, message: 'bad [redacted]' });
    expect(failure.message).toContain('bad [redacted]');
  });

  test('cancels a call, and never sends one twice', async () => {
    const server = await aServer();
    const session = await anUpstream().open(server.endpoint);
    const controller = new AbortController();
    const options = { ...patient, signal: controller.signal };
    const waiting = failureOf(session.callTool(aTool('hang'), {}, options));
    await vi.waitFor(() => expect(server.calls()).toHaveLength(1), soon);
    await session.callTool(aTool('echo'), {}, patient);
    controller.abort();
    expect(await waiting).toMatchObject({ fault: 'cancelled', unsent: false });

    const crash = await failureOf(session.callTool(aTool('crash'), {}, patient));
    expect(crash).toMatchObject({ kind: 'unreachable', unsent: false });
    expect(server.calls().map((call) => call?.name)).toEqual(['hang', 'echo', 'crash']);
  });

  test('takes a message of 32 MiB, and refuses one that goes on', async () => {
    const session = await anUpstream().open((await aServer()).endpoint);
    const bytes = LIMITS.mcpMessageBytes;
    const result = await session.callTool(aTool('large'), { bytes }, patient);
    expect(JSON.stringify(result).length).toBeGreaterThan(bytes - 100);
    const failure = await failureOf(session.callTool(aTool('flood'), {}, patient));
    expect(failure.message).toContain('limit of 32 MiB');
  });
});

test('one byte past the limit is refused', async () => {
  const session = await anUpstream().open(scriptedProgram().endpoint);
  const call = session.callTool(aTool('large'), { bytes: LIMITS.mcpMessageBytes + 1 }, patient);
  expect((await failureOf(call)).fault).toBe('too_large');
});

test('a call that times out is cancelled at the server, and the session goes on', async () => {
  const server = scriptedProgram();
  const onToolsChanged = vi.fn();
  const session = await anUpstream().open(server.endpoint, { onToolsChanged });
  const failure = await failureOf(session.callTool(aTool('hang'), {}, { timeoutMs: 20 }));
  expect(failure).toMatchObject({ fault: 'timeout', unsent: false });
  await session.callTool(aTool('announce'), {}, patient);
  expect(server.received('notifications/cancelled')).toHaveLength(1);
  expect(onToolsChanged).toHaveBeenCalledOnce();
});

test('a list that hangs or never ends is given up', async () => {
  const server = scriptedProgram({ hangOn: 'tools/list' });
  const session = await anUpstream().open(server.endpoint);
  expect((await failureOf(session.listTools({ timeoutMs: 20 }))).fault).toBe('timeout');
  server.rescript({ endlessPages: true });
  expect((await failureOf(session.listTools())).message).toContain('limit of 500 pages');
});

test('a server with only prompts has no tools', async () => {
  const { endpoint } = await scriptedHttpServer({ capabilities: { prompts: {} } });
  const listing = await anUpstream().listTools(endpoint);
  expect(listing).toEqual({ tools: [], setAside: [], offers: { resources: false, prompts: true } });
});

test('a tool with an invalid header mark is set aside on 2026 HTTP', async () => {
  const properties = { region: { type: 'string', 'x-mcp-header': 'two words' } };
  const tools = [aTool('plain'), { name: 'marked', inputSchema: { type: 'object', properties } }];
  const { endpoint } = await scriptedHttpServer({ modern: true, tools });
  const { setAside } = await anUpstream().listTools(endpoint);
  expect(setAside).toEqual([{ name: 'marked', reason: expect.stringContaining('x-mcp-header') }]);
});
