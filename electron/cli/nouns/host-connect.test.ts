import { expect, test } from 'vitest';
import { forgetDeviceToken } from '#electron/folder/device-tokens.ts';
import { anInstalledCli } from '#fixtures/cli.ts';
import { connectTo } from '#fixtures/connect.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import { putFile, userHomeVariables } from '#fixtures/user-home.ts';

test('a dry run promises to remove only what Connect would', async () => {
  const server = await scriptedHttpServer();
  const cli = await anInstalledCli(async (app) => {
    await connectTo(app, server);
    await app.usableProfile('all', ['server']);
  });
  const home = scratchFolder();
  const mcpServers = { untested: { url: server.url }, other: { command: 'run' } };
  putFile(home, '.cursor/mcp.json', JSON.stringify({ mcpServers }));
  const dryRun = async (entry: string) => {
    const options = ['--profile', 'all', '--dry-run', '--replace', entry];
    const env = userHomeVariables(home);
    return (await cli.run(['host', 'connect', 'cursor', ...options], { env })).stdout;
  };

  expect(await dryRun('other')).toMatch(/Would remove\W+other/);
  const refusal = await dryRun('untested');
  expect(refusal).toMatch(/Would be refused.*\n +untested: .*not been reached/);
  expect(refusal).not.toContain('Would remove');
});

test('the list names why a link is broken, and the command that mends it', async () => {
  const cli = await anInstalledCli();
  const home = scratchFolder();
  putFile(home, '.cursor/mcp.json', '{}');
  const env = userHomeVariables(home);
  const list = async () => (await cli.run(['host', 'list'], { env })).stdout;
  const connect = ['host', 'connect', 'cursor', '--profile', 'personal'];
  await cli.run(connect, { env });
  expect(await list()).not.toMatch(/broken|Problems/);

  forgetDeviceToken(cli.home, 'cursor');
  const broken = await list();
  expect(broken).toMatch(/personal \(broken\).*The token of its device is not/s);
  expect(broken).toContain('Run "braincat host connect cursor" again');
});
