import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hashSources, isInstalled } from './freshness.js';
import { ROOT } from './tools.js';

function project() {
  const root = mkdtempSync(join(tmpdir(), 'braincat-project-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  function write(path: string, content: unknown) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), JSON.stringify(content));
  }
  return { root, write };
}

it('installs when node_modules is missing or differs from the lockfile', () => {
  const { root, write } = project();
  const zod = { 'node_modules/zod': { version: '4.0.0' } };
  const otherPlatform = { 'node_modules/fsevents': { version: '2.0.0', optional: true } };
  write('package-lock.json', { packages: { '': {}, ...zod, ...otherPlatform } });
  expect(isInstalled(root)).toBe(false);

  write('node_modules/.package-lock.json', { packages: zod });
  expect(isInstalled(root)).toBe(true);

  write('package-lock.json', { packages: { 'node_modules/zod': { version: '4.0.1' } } });
  expect(isInstalled(root)).toBe(false);
  write('package-lock.json', { packages: { ...zod, 'node_modules/ajv': { version: '8.0.0' } } });
  expect(isInstalled(root)).toBe(false);
});

it('builds again for a changed source, but not for a test or a doc', () => {
  const { root, write } = project();
  write('electron/store/open.ts', 'before');
  const built = hashSources(root);

  write('electron/store/open.test.ts', 'test');
  write('docs/cli.md', 'doc');
  expect(hashSources(root)).toBe(built);

  write('electron/store/open.ts', 'after');
  expect(hashSources(root)).not.toBe(built);
});

it('keeps download addresses out of the lockfile, so that any registry serves it', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
