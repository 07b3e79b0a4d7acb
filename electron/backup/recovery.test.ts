import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { anInstalledCli, BuiltCli } from '#fixtures/cli.ts';
import { damageTable } from '#fixtures/damage.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { PENDING_FOLDER } from './swap.ts';

async function backedUp() {
  const cli = await anInstalledCli();
  const file = join(scratchFolder(), 'nightly.backup');
  await cli.json(['backup', file]);
  return { cli, file, catalogue: join(cli.home, 'catalogue.db') };
}

test('a damaged catalogue does not replace the last good backup', async () => {
  const { cli, file, catalogue } = await backedUp();
  const good = readFileSync(file);
  damageTable(catalogue, 'grants');
  const { error } = await cli.json(['backup', file, '--force'], { status: 1 });
  expect(error.message).toContain('no backup was made');
  expect(readFileSync(file).equals(good)).toBe(true);
});

test('a service that cannot read its owner ends, and leaves the folder to a restore', async () => {
  const { cli, file, catalogue } = await backedUp();
  damageTable(catalogue, 'accounts');
  const { status, stderr } = await cli.run(['serve', '--port', '0']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('braincat restore')]);
  expect(await cli.json(['restore', file, '--yes'])).toMatchObject({ owner: 'owner' });
});

test('a new folder is restored into without a question, once its service is stopped', async () => {
  const { file } = await backedUp();
  const cli = new BuiltCli();
  const service = await cli.serve();
  const { error } = await cli.json(['restore', file], { status: 1 });
  expect(error.message).toContain('stop "braincat serve"');
  await service.stop();
  expect(await cli.json(['restore', file])).toMatchObject({ owner: 'owner' });
});

test.each([
  ['backups', 'this folder has been in use'],
  [PENDING_FOLDER, 'A restore was interrupted'],
])('the doctor tells a lost catalogue beside %s/ from a new folder', async (folder, finding) => {
  const { cli, catalogue } = await backedUp();
  rmSync(catalogue);
  mkdirSync(join(cli.home, folder));
  const { stdout } = await cli.run(['doctor']);
  expect(stdout).toContain(finding);
  expect(stdout).not.toContain('braincat init');
});
