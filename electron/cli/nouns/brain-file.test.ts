import { join } from 'node:path';
import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { scratchFolder } from '#fixtures/scratch.ts';

test('a Brain is exported, rehearsed and applied elsewhere', async () => {
  const source = await anInstalledCli((app) => app.connect('notes'));
  const target = await anInstalledCli();
  const file = join(scratchFolder(), 'main.brain.json');
  await source.json(['export', '--out', file]);

  const { stdout } = await target.run(['apply', file, '--dry-run']);
  expect(stdout).toContain('+ connector notes\n');
  expect(stdout).toContain('command: "/usr/bin/false"');
  expect(stdout).toContain('Dry run: 2 changes');
  expect((await target.json(['apply', file])).changes).toHaveLength(2);

  const input = (await target.run(['export'])).stdout;
  expect((await source.run(['apply', '-'], { input })).stdout).toBe('Nothing to change.\n');
});
