import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { Installation } from '#fixtures/installation.ts';
import { rights } from '#fixtures/scenario.ts';
import { scratchFolder } from '#fixtures/scratch.ts';

test('the audit is listed and exported for an admin, and for no reader', async () => {
  const cli = await anInstalledCli(async (app) => {
    await app.addMember('reader');
    await app.owner('profile.create', { name: 'daily' });
    await app.owner('grant.set', {
      profile: 'daily',
      subject: { kind: 'everyone' },
      rights: rights('use'),
      expiresAt: '2099-01-31T18:00:00+01:00',
    });
  });
  const { stdout } = await cli.run(['audit', 'list', '--action', 'grant']);
  expect(stdout).toContain('owner gave all members Use on "daily", until 2099-01-31 17:00 UTC');

  const file = join(scratchFolder(), 'audit.jsonl');
  const exporting = ['audit', 'export', file, '--action', 'grant'];
  const { error } = await cli.json([...exporting, '--as', 'reader'], { status: 1 });
  expect(error.code).toBe('forbidden');
  expect(await cli.json(exporting)).toEqual({ file, format: 'jsonl', entries: 1 });
  expect(JSON.parse(readFileSync(file, 'utf8')).action).toBe('grant.set');
});

test('verifying fails once a kept head is not in the chain', async () => {
  const cli = await anInstalledCli();
  const { head } = await cli.json(['audit', 'verify']);
  const app = new Installation(cli.home);
  await app.addMember('reader');
  await app.close();
  expect((await cli.json(['audit', 'verify', '--head', head])).intact).toBe(true);
  const foreign = await cli.json(['audit', 'verify', '--head', 'a'.repeat(64)], { status: 1 });
  expect(foreign.intact).toBe(false);
});
