import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import type { Endpoint } from '#electron/upstream/endpoint.ts';
import { connectTo, manifestFor } from '#fixtures/connect.ts';
import { anInstallation } from '#fixtures/installation.ts';
import {
  aHost,
  bridgeTo,
  CLIENTS,
  eventually,
  serveInProcess,
  textOf,
} from '#fixtures/mcp-clients.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { everything, filesystemProgram } from '#fixtures/servers/real.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';
import type { Tool } from '#shared/manifest.ts';

const INSPECTOR = join(import.meta.dirname, '../../node_modules/.bin/mcp-inspector');
const WAYS = ['the bridge', 'HTTP'] as const;

const captured = new Map<string, Tool[]>();

/** The profile `all`, with the real `server-everything`, `server-filesystem` and a scripted one. */
async function realServers() {
  const app = await anInstallation();
  const folder = scratchFolder();
  const note = join(folder, 'note.txt');
  writeFileSync(note, 'héllo 世界');
  const programs: Record<string, Endpoint> = {
    everything: await everything('stdio'),
    files: filesystemProgram(folder),
  };
  for (const [key, endpoint] of Object.entries(programs)) {
    const { command, arguments: args } = manifestFor(endpoint);
    if (!captured.has(key)) {
      const { manifest } = await app.owner('manifest.capture', {
        key,
        source: { command: command!, arguments: args as string[] },
      });
      captured.set(key, manifest.tools);
    }
    await app.connect(key, { command, arguments: args, tools: captured.get(key) });
  }
  const scripted = scriptedProgram({ tools: [aTool('hang')] });
  await connectTo(app, scripted, { tools: [aTool('hang')] });
  await app.usableProfile('all', ['everything', 'files', 'server']);
  const { token } = await app.addDevice();
  const { url } = await serveInProcess(app);
  const ways = {
    'the bridge': bridgeTo(app.home, token, ['--profile', 'all']),
    HTTP: { url: `${url}/mcp?profile=all`, token },
  };
  return { app, ways, note, scripted };
}

describe.each(WAYS)('over %s', (way) => {
  test.each(CLIENTS)('%s lists and calls real servers, and all arrives intact', async (kind) => {
    const { app, ways, note, scripted } = await realServers();
    const host = await aHost(ways[way], kind);
    const direct = await aHost({
      command: process.execPath,
      args: manifestFor(await everything('stdio')).arguments as string[],
      env: {},
    });

    expect(await host.names()).toEqual(
      expect.arrayContaining(['everything__echo', 'files__read_text_file']),
    );
    expect(textOf(await host.call('files__read_text_file', { path: note }))).toBe('héllo 世界');

    const image = await host.call('everything__get-tiny-image');
    expect(image.content).toContainEqual(expect.objectContaining({ type: 'image' }));
    expect(image.content).toEqual((await direct.call('get-tiny-image')).content);

    const place = { location: 'Chicago' };
    const { structuredContent } = await host.call('everything__get-structured-content', place);
    expect(structuredContent).toHaveProperty('temperature');
    expect(structuredContent).toEqual(
      (await direct.call('get-structured-content', place)).structuredContent,
    );

    // Cancelled on its second report, since a client drops progress that comes with the result.
    const reports: object[] = [];
    const enough = new AbortController();
    const long = host.call(
      'everything__trigger-long-running-operation',
      { duration: 30, steps: 300 },
      {
        signal: enough.signal,
        onprogress: (report) => reports.push(report) === 2 && enough.abort(),
      },
    );
    await expect(long).rejects.toThrow(/abort/i);
    expect(reports.slice(0, 2)).toEqual([
      { progress: 1, total: 300 },
      { progress: 2, total: 300 },
    ]);

    const cancel = new AbortController();
    const hanging = host
      .call('server__hang', {}, { signal: cancel.signal })
      .catch(() => 'cancelled');
    const [sent] = await eventually(
      () => (expect(scripted.calls()).toHaveLength(1), scripted.received('tools/call')),
    );
    cancel.abort();
    expect(await hanging).toBe('cancelled');
    await eventually(() =>
      expect(scripted.received('notifications/cancelled')).toMatchObject([
        { params: { requestId: sent!.id } },
      ]),
    );

    expect(host.onChange).not.toHaveBeenCalled();
    await app.grant('all', 'owner');
    await eventually(() => expect(host.onChange).toHaveBeenCalledOnce());
    expect(await host.names()).toEqual([]);
  });
});

test("the Inspector's CLI lists and calls real servers", async () => {
  const { ways, note } = await realServers();
  const home = scratchFolder();
  const config = join(home, 'mcp.json');
  writeFileSync(config, JSON.stringify({ mcpServers: { braincat: ways['the bridge'] } }));
  async function inspect(method: string, ...args: string[]) {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [INSPECTOR, '--cli', '--config', config, '--server', 'braincat', '--method', method, ...args],
      { env: { PATH: process.env.PATH, HOME: home }, timeout: 50_000 },
    );
    return JSON.parse(stdout);
  }
  const [list, image, file] = await Promise.all([
    inspect('tools/list'),
    inspect('tools/call', '--tool-name', 'everything__get-tiny-image'),
    inspect('tools/call', '--tool-name', 'files__read_text_file', '--tool-arg', `path=${note}`),
  ]);
  expect(list.tools.map(({ name }: Tool) => name)).toEqual(
    expect.arrayContaining(['everything__echo', 'files__read_text_file']),
  );
  expect(image.content).toContainEqual(expect.objectContaining({ type: 'image' }));
  expect(file.structuredContent).toEqual({ content: 'héllo 世界' });
});
