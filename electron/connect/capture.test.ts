import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { anEmptyInstallation, anInstallation, refused } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import type { StdioEndpoint } from '#electron/upstream/endpoint.ts';
import { everythingHttpServer, filesystemProgram } from '#fixtures/servers/real.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer, scriptedProgram } from '#fixtures/servers/scripted.ts';

const sourceOf = (program: StdioEndpoint) => ({
  command: program.command,
  arguments: program.arguments,
});

test('a manifest captured from server-filesystem imports as it is', async () => {
  const app = await anInstallation();
  const source = {
    ...sourceOf(filesystemProgram(scratchFolder())),
    command: `./${basename(process.execPath)}`,
    cwd: dirname(process.execPath),
  };
  const { manifest, setAside } = await app.owner('manifest.capture', { key: 'files', source });
  expect(manifest.command).toBe(process.execPath);
  expect(manifest.tools.map(({ name }) => name)).toContain('read_text_file');
  expect(setAside).toEqual([]);
  const text = JSON.stringify(manifest, null, 2);
  expect(await app.owner('definition.import', { text })).toMatchObject({ outcome: 'created' });
});

test('an address is tried as Streamable HTTP, then as SSE', async () => {
  const app = anEmptyInstallation();
  const capture = (url: string) => app.owner('manifest.capture', { key: 'it', source: { url } });
  const { url } = await scriptedHttpServer({ tools: [aTool('hidden', 'a\u202eb'), { name: 'x' }] });
  expect(await capture(url)).toMatchObject({
    manifest: { transport: 'streamable_http', url, tools: [{ name: 'hidden' }] },
    setAside: [{ name: 'x' }],
    warnings: [{ path: '$.tools[0].description' }],
  });
  const older = await everythingHttpServer('sse');
  expect((await capture(older.url)).manifest.transport).toBe('sse');
});

test('a secret is refused before anything runs, and is not echoed', async () => {
  const app = await anInstallation();
  const server = await scriptedHttpServer();
  const program = scriptedProgram();
  program.endpoint.arguments.push('--api-key', 'planted-value');
  const sources = [
    { url: `${server.url}?access_token=planted-value` },
    { command: 'API_TOKEN=planted-value server' },
    sourceOf(program.endpoint),
  ];
  for (const source of sources) {
    const refusal = await refused('invalid', app.owner('manifest.capture', { key: 'it', source }));
    expect(JSON.stringify(refusal.toBody())).not.toContain('planted');
  }
  expect([...server.entries(), ...program.entries()]).toEqual([]);
});

test('a command that is not installed is named', async () => {
  const input = { key: 'it', source: { command: 'braincat-absent-command' } };
  const refusal = await refused(
    'unreachable',
    anEmptyInstallation().owner('manifest.capture', input),
  );
  expect(refusal.message).toContain('not found on PATH');
});

test('only the owner may capture', async () => {
  const app = await anInstallation();
  await app.addMember('admin', 'admin');
  const program = scriptedProgram();
  const input = { key: 'it', source: sourceOf(program.endpoint) };
  await refused('forbidden', app.as('admin')('manifest.capture', input));
  await refused('unauthenticated', app.visitor()('manifest.capture', input));
  await refused(
    'unauthenticated',
    anEmptyInstallation().visitor('browser')('manifest.capture', input),
  );
  expect(program.pids()).toEqual([]);
});
