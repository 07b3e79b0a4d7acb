import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { LIMITS } from '#shared/limits.ts';
import { readPickedManifest } from './manifest-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'braincat-picker-'));
const path = join(folder, 'my tools.json');
afterAll(() => rmSync(folder, { recursive: true }));

it.each(['utf8', 'utf16le'] as const)('reads %s with a byte-order mark', async (encoding) => {
  writeFileSync(path, '\uFEFF{"name":"Café"}', encoding);
  expect(await readPickedManifest(path)).toEqual({
    name: 'my tools.json',
    text: '{"name":"Café"}',
  });
});

it('reads a file at the limit, and refuses one past it', async () => {
  writeFileSync(path, ' '.repeat(LIMITS.manifestBytes));
  expect((await readPickedManifest(path)).text).toHaveLength(LIMITS.manifestBytes);

  truncateSync(path, LIMITS.manifestBytes + 1);
  await expect(readPickedManifest(path)).rejects.toMatchObject({
    code: 'too_large',
    message: expect.stringContaining('4 MiB'),
  });
});

it('says why a folder or a missing file cannot be read', async () => {
  await expect(readPickedManifest(folder)).rejects.toThrow('is not a file');
  await expect(readPickedManifest(join(folder, 'gone.json'))).rejects.toThrow(
    'gone.json could not be read',
  );
});
