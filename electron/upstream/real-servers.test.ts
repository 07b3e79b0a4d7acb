import { describe, expect, test, vi } from 'vitest';
import { anUpstream, failureOf } from '#fixtures/servers/endpoints.ts';
import {
  everything,
  everythingHttpServer,
  modernHttpServer,
  modernProgram,
  sdk1Program,
} from '#fixtures/servers/real.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { TRANSPORTS } from '#shared/manifest.ts';

const patient = { timeoutMs: 30_000 };
const soon = { timeout: 20_000 };

test.each(TRANSPORTS)(
  'server-everything lists, calls and reports progress over %s',
  async (via) => {
    const session = await anUpstream().open(await everything(via));
    const { tools, setAside, offers } = await session.listTools();
    expect(tools.map(({ name }) => name)).toContain('get-sum');
    expect(setAside).toEqual([]);
    expect(offers).toEqual({ resources: true, prompts: true });

    const image = await session.callTool(aTool('get-tiny-image'), {}, patient);
    expect(image.content).toContainEqual(expect.objectContaining({ mimeType: 'image/png' }));

    const onProgress = vi.fn();
    const slow = aTool('trigger-long-running-operation');
    await session.callTool(slow, { duration: 0.1, steps: 2 }, { ...patient, onProgress });
    expect(onProgress.mock.calls).toEqual([
      [{ progress: 1, total: 2 }],
      [{ progress: 2, total: 2 }],
    ]);
  },
);

test('an SSE session ends when its server goes away', async () => {
  const server = await everythingHttpServer('sse');
  const onClosed = vi.fn();
  const session = await anUpstream().open(server.endpoint, { onClosed });
  server.stop();
  await vi.waitFor(() => expect(onClosed).toHaveBeenCalledOnce(), soon);
  expect(await failureOf(session.listTools())).toMatchObject({ fault: 'closed', unsent: true });
});

test('a server on SDK 1.x answers', async () => {
  const session = await anUpstream().open(sdk1Program());
  expect(session.protocolVersion).toMatch(/^2025/);
  const result = await session.callTool(aTool('echo'), { message: 'hello' }, patient);
  expect(result).toEqual({ content: [{ type: 'text', text: 'hello' }] });
});

describe('a server that speaks only 2026-07-28', () => {
  test('answers and announces changes over stdio', async () => {
    const onToolsChanged = vi.fn();
    const session = await anUpstream().open(modernProgram(), { onToolsChanged });
    expect(session.protocolVersion).toBe('2026-07-28');
    expect((await session.listTools()).tools).toHaveLength(2);
    await session.callTool(aTool('announce'), {}, patient);
    await vi.waitFor(() => expect(onToolsChanged).toHaveBeenCalled(), soon);
  });

  test('gets its marked parameters as headers, and announces changes over HTTP', async () => {
    const server = await modernHttpServer();
    const onToolsChanged = vi.fn();
    const session = await anUpstream().open(server.endpoint, { onToolsChanged });
    const [echo] = (await session.listTools()).tools;
    for (const region of ['north', ' Zürich ', '']) {
      const result = await session.callTool(echo, { message: 'hello', region }, patient);
      expect(result.content).toEqual([{ type: 'text', text: 'hello' }]);
    }
    server.announce();
    await vi.waitFor(() => expect(onToolsChanged).toHaveBeenCalled(), soon);
  });
});
