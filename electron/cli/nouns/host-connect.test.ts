import { expect, test } from 'vitest';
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
