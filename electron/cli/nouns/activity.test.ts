import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { connectTo } from '#fixtures/connect.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';

test('the CLI reads the log and changes the settings', async () => {
  const cli = await anInstalledCli(async (app) => {
    await connectTo(app, scriptedProgram({ tools: [aTool('echo')] }));
    await app.usableProfile('all', ['server']);
    await app.owner('tools.call', { profiles: ['all'], name: 'server__echo' });
  });
  const log = await cli.run(['activity', 'log', '--outcome', 'ok', '--since', '1h']);
  expect(log.stdout).toMatch(/owner +- +echo +allowed +ok/);
  expect(await cli.json(['activity', 'show', '1'])).toMatchObject({ connection: 'server' });
  const settings = await cli.run(['activity', 'settings', '--retention-days', '7']);
  expect(settings.stdout).toContain('kept for 7 days');
  expect((await cli.run(['activity', 'stop', 'server'])).stderr).toContain('activity servers');
}, 60_000);
