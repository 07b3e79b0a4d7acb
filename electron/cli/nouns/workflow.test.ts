import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { aGateway } from '#fixtures/calls.ts';
import { anInstalledCli, BuiltCli } from '#fixtures/cli.ts';
import { aStep, FLOW, publishFlow } from '#fixtures/workflows.ts';
import { workflowLines } from './workflow-output.ts';

test('a Workflow is built, granted and run with no service', async () => {
  const { app } = await aGateway();
  await app.close();
  const cli = new BuiltCli(app.home);
  const draft = {
    inputs: [{ name: 'n', type: 'number' }],
    steps: [aStep('a', 'echo', { n: '{{inputs.n}}' })],
  };
  await cli.json(['workflow', 'create', 'flow', '--file', '-'], { input: JSON.stringify(draft) });
  expect((await cli.run(['workflow', 'publish', 'flow'])).stdout).toMatch(
    'grant set all --workflow flow@1 --use',
  );
  const run = ['workflow', 'run', 'flow', '--input', 'n=7'];
  expect(await cli.json(run, { status: 1 })).toMatchObject({ state: 'failed' });
  await cli.json(['grant', 'set', 'all', '--workflow', 'flow@1', '--use']);
  expect(await cli.run(run)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('{"n":7}'),
  });
  const { schedule } = await cli.json(['workflow', 'schedule', 'flow', '@daily', '--input', 'n=1']);
  expect(schedule.next).toHaveLength(3);
});

test('a run that SIGKILL cuts off is shown as interrupted, and no step is repeated', async () => {
  const { app, server } = await aGateway();
  await publishFlow(app, { steps: [aStep('a'), aStep('b', 'hang'), aStep('c')] });
  await app.close();
  const cli = new BuiltCli(app.home);
  const service = await cli.serve();
  const waiting = cli.start(['workflow', 'run', 'flow']);
  await expect.poll(() => server.calls(), { timeout: 20_000 }).toHaveLength(2);
  await service.stop('SIGKILL');
  expect((await waiting.ended).status).toBe(1);

  await cli.serve();
  const { runs } = await cli.json(['workflow', 'runs', 'flow']);
  const steps = ['succeeded', 'interrupted', 'skipped'].map((state) => ({ state }));
  expect(runs).toMatchObject([{ state: 'interrupted', steps }]);
  expect(server.calls()).toHaveLength(2);
});

test.skipIf(process.platform === 'win32')(
  'a name stays text in the command that is offered',
  async () => {
    const { app } = await aGateway();
    const name = `it's "$(echo run)" \`echo too\``;
    await app.owner('profile.update', { profile: 'all', name });
    await app.owner('workflow.create', { name: 'flow', steps: [aStep('a')] });
    const command = workflowLines(await app.owner('workflow.publish', FLOW)).at(-1);
    const script = `braincat() { printf %s "$3"; }\n${command}`;
    expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(name);
  },
);

test('a draft is read as people save it, and a bad one says where', async () => {
  const cli = await anInstalledCli();
  const create = ['workflow', 'create', 'flow', '--file', '-'];
  const { error } = await cli.json(create, { input: '{"inputs": []\n"steps": []}', status: 2 });
  expect(error.message).toContain('line 2, column 1');
  const input = '// ours\r\n{"description": "Nightly",}';
  expect(await cli.json(create, { input })).toMatchObject({ description: 'Nightly' });
});
