import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { filesHolding } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { anEntry, TestRegistry } from '#fixtures/registry.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';

const PROGRAM = await which('meilisearch', { nothrow: true });
const KEY = 'planted-master-key-4f9a1c';

/** Starts an empty Meilisearch, and returns a way to stop it. */
async function startMeilisearch(port: number) {
  const args = ['--http-addr', `127.0.0.1:${port}`, '--no-analytics', '--master-key', KEY];
  const child = spawn(PROGRAM!, args, { cwd: scratchFolder(), stdio: 'ignore' });
  const ended = once(child, 'exit');
  async function stop() {
    child.kill('SIGKILL');
    await ended;
  }
  onTestFinished(stop);
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/health`), 30_000);
  return stop;
}

test.skipIf(!PROGRAM)('Meilisearch is filled, searched, missed and filled again', async () => {
  const { port, origin, stop: freePort } = await listenOnLoopback(() => {});
  await freePort();
  const stop = await startMeilisearch(port);
  await using registry = await TestRegistry.start([
    anEntry('io.github.fan/handbook'),
    anEntry('com.handbook/mcp', 'https://handbook.com/mcp'),
  ]);
  const app = await anInstallation();
  const search = (text: string) => app.owner('registry.search', { text });
  await app.owner('registry.configure', { url: registry.url, meilisearchUrl: origin });
  const keyless = await refused('unreachable', app.owner('registry.sync', {}));
  expect(keyless.message).toContain('refused the key');

  await app.owner('registry.configure', { meilisearchKey: KEY });
  await app.owner('registry.sync', {});
  expect(filesHolding(app.home, KEY)).toEqual([]);
  // Only Meilisearch forgives a misspelling.
  expect((await search('handbok')).results).toHaveLength(2);
  expect((await search('handbook')).results[0]?.name).toBe('com.handbook/mcp');
  registry.publish(anEntry('io.github.fan/handbook'), 'deleted');
  await app.owner('registry.sync', {});
  expect((await search('handbok')).results).toHaveLength(1);

  await stop();
  const down = await search('handbook');
  expect(down.unavailable).toContain('Meilisearch');
  expect(down.results).toHaveLength(1);

  await startMeilisearch(port);
  await app.owner('registry.sync', {});
  expect(await search('handbok')).toMatchObject({
    unavailable: null,
    results: [{ verified: true }],
  });
  const moved = await app.owner('registry.configure', { meilisearchUrl: 'http://127.0.0.1:2' });
  expect(moved.meilisearch?.hasKey).toBe(false);
});
