import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { filesHolding } from '#fixtures/connect.ts';
import { PASSPHRASE } from '#fixtures/installation.ts';
import { anEntry, TestRegistry } from '#fixtures/registry.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';

const KEY = 'planted-4f9a1c';
const WIKI = 'com.acme/wiki';

test('a registry is set, and a remote is shown and installed with its key from standard input', async () => {
  const server = await scriptedHttpServer({ tools: [aTool('search')] });
  const headers = [{ name: 'Authorization', value: 'Bearer {api_key}', isRequired: true }];
  const remotes = [{ type: 'streamable-http', url: `${server.url}?team={team}`, headers }];
  await using registry = await TestRegistry.start([anEntry(WIKI, undefined, { remotes })]);
  const cli = await anInstalledCli();
  const registryCommand = (args: string[], input?: string) =>
    cli.run(['registry', ...args], { input, env: { BRAINCAT_PASSPHRASE: PASSPHRASE } });

  expect((await registryCommand(['set', '--url', registry.url])).stdout).toContain(registry.url);
  await registryCommand(['sync']);
  expect((await registryCommand(['settings'])).stdout).toMatch(/Servers\W+1/);
  expect((await registryCommand(['show', WIKI])).stdout).toContain('team api_key');
  const install = (values: object, input?: string) =>
    registryCommand(['install', WIKI, '--values', JSON.stringify(values)], input);
  expect((await install({ team: 'a', api_key: KEY })).stderr).toContain('takes no secrets');
  expect(await install({ team: 'a' }, `${KEY}\n`)).toMatchObject({ status: 0 });
  expect(server.received('tools/list').at(-1)?.headers).toMatchObject({
    authorization: `Bearer ${KEY}`,
  });
  expect(filesHolding(cli.home, KEY)).toEqual([]);
});
