import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';

test('access draws the matrix, and explain names the step that fails', async () => {
  const cli = await anInstalledCli(async (app) => {
    await app.addMember('manager');
    await app.usableProfile('daily', []);
    await app.grant('daily', 'manager', 'manage');
  });
  const matrix = await cli.run(['access']);
  expect(matrix.stdout).toMatch(/manager +reader +-M-\nowner +owner +Ums/);

  expect((await cli.json(['explain', 'daily'])).allowed).toBe(true);
  const refusal = await cli.run(['explain', 'daily', '--user', 'manager']);
  expect(refusal.stdout).toMatch(/^Refused\.[^]*FAIL.*\n +This needs Use on "daily"/);
});
