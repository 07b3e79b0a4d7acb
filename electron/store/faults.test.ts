import { execFile, spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { surviveKills } from '../../bench/crashes.ts';
import { BenchFolder } from '../../bench/folder.ts';
import { pastLimits, SMALL_HEAP } from '../../bench/past-limits.ts';

const FULL_DISK = join(import.meta.dirname, '../../fixtures/full-disk.ts');

/** The arguments of `unshare` that give a command an 8 MiB disk, which no other process sees. */
function onSmallDisk(folder: string, ...command: string[]) {
  return [
    '-rm',
    'sh',
    '-c',
    'mount -t tmpfs -o size=8m tmpfs "$0" && TMPDIR="$0" exec "$@"',
    folder,
    ...command,
  ];
}

test('SIGKILL during writes loses no acknowledged change, and leaves the audit valid', async () => {
  expect((await surviveKills(5, 20_261)).acknowledged).toBeGreaterThanOrEqual(5);
}, 180_000);

test('a full disk gives a clear error and loses nothing', async ({ skip }) => {
  skip(
    spawnSync('unshare', onSmallDisk(tmpdir(), 'true')).status !== 0,
    'this system does not let a user mount a tmpfs with "unshare -rm"',
  );
  const run = promisify(execFile)(
    'unshare',
    onSmallDisk(scratchFolder(), process.execPath, FULL_DISK),
  );
  const seen = JSON.parse((await run).stdout);
  const full = expect.stringContaining('The disk is full');
  expect(seen).toMatchObject({
    refusals: { write: full, backup: full, start: full },
    leftOver: [],
    readWhileFull: true,
    intact: true,
  });
  expect(seen.found.toSorted()).toEqual(seen.acknowledged.toSorted());
}, 180_000);

test('input past each limit is refused by name, under a 512 MB heap', async () => {
  await using folder = new BenchFolder({ NODE_OPTIONS: SMALL_HEAP });
  const serving = await folder.init();
  for (const [limit, attempt] of Object.entries(await pastLimits(serving))) {
    expect.soft(await attempt()).toContain(limit);
  }
  expect((await serving.owner('audit.verify', {})).intact).toBe(true);
}, 180_000);
