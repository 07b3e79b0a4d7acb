import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { anInstallation } from '#fixtures/installation.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';

function aSentinel() {
  const command = join(scratchFolder(), 'sentinel');
  writeFileSync(command, '#!/bin/sh\necho started >> "$0.log"\n', { mode: 0o700 });
  return {
    command,
    starts: () => readFileSync(`${command}.log`, 'utf8').trim().split('\n').length,
  };
}

async function aListener() {
  let contacts = 0;
  const { server, origin } = await listenOnLoopback((_, response) => response.end());
  server.on('connection', () => (contacts += 1));
  return { url: `${origin}/mcp`, contacts: () => contacts };
}

test.skipIf(process.platform === 'win32')(
  'registering, inspecting and discovery start and contact nothing',
  async () => {
    const app = await anInstallation();
    const sentinel = aSentinel();
    const listener = await aListener();
    const { url } = listener;
    const tools = [aTool('echo', { icons: [{ src: url }] })];
    const manifests = [
      aManifest('program', { command: sentinel.command, tools }),
      aManifest('remote', { transport: 'streamable_http', url, tools }),
      aManifest('events', { transport: 'sse', url, tools }),
    ];
    const referring = aTool('echo', {
      inputSchema: { type: 'object', properties: { a: { $ref: url } } },
    });
    const inspect = (manifest: object) =>
      app.owner('manifest.inspect', { text: JSON.stringify(manifest) });

    await Promise.all(manifests.map(inspect));
    expect((await inspect(aManifest('referring', { tools: [referring] }))).valid).toBe(false);
    await Promise.all(manifests.map((manifest) => app.connect(manifest.key, manifest)));
    await app.usableProfile(
      'all',
      manifests.map(({ key }) => key),
    );
    await app.owner('tools.inspect', { profile: 'all' });
    const { call } = await app.addDevice();
    const { id: operation } = await call('operation.open', { kind: 'tool' });
    expect((await call('tools.discover', { profile: 'all', operation })).total).toBe(3);
    await app.close();

    // Setting each trap off once shows that it works, and that nothing came before.
    execFileSync(sentinel.command);
    await fetch(url, { method: 'HEAD' });
    expect([sentinel.starts(), listener.contacts()]).toEqual([1, 1]);
  },
);
