import { expect, test } from 'vitest';
import { CALLABLE, echoed } from '#fixtures/calls.ts';
import { anInstalledCli } from '#fixtures/cli.ts';
import { connectTo, SERVER } from '#fixtures/connect.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';

test('a call is made from the CLI, and one that asks is approved there', async () => {
  const cli = await anInstalledCli(async (app) => {
    await connectTo(app, scriptedProgram({ tools: CALLABLE }), { tools: CALLABLE });
    await app.usableProfile('all', ['server']);
    const overrides = [{ tool: 'echo', mode: 'always' as const }];
    await app.owner('connection.setPolicy', { ...SERVER, overrides });
  });
  const echo = ['call', '--profile', 'all', 'server__echo', '--arguments', '-'];
  const input = '{"text": "hello"}';
  expect((await cli.json(echo, { input, status: 1 })).error.message).toContain('braincat serve');

  await cli.serve();
  const answer = cli.json(echo, { input });
  let approvals: { id: string }[] = [];
  while (approvals.length === 0) ({ approvals } = await cli.json(['approval', 'list']));
  expect(approvals).toMatchObject([{ tool: 'echo', arguments: { text: 'hello' } }]);
  await cli.json(['approval', 'allow', approvals[0]?.id ?? '']);
  expect(await answer).toEqual(echoed({ text: 'hello' }));
}, 120_000);
