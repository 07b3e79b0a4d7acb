import { lstatSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { mendGlobalGitInstall } from './git-install.js';

function linkedGlobally(name: string) {
  const prefix = scratchFolder();
  const root = join(scratchFolder(), name);
  const packages = { '': {}, 'node_modules/native': {}, 'node_modules/linter': { dev: true } };
  for (const path of Object.keys(packages)) mkdirSync(join(root, path), { recursive: true });
  writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ packages }));
  mkdirSync(join(prefix, 'lib/node_modules'), { recursive: true });
  const folder = join(prefix, 'lib/node_modules/brain-catalogue');
  symlinkSync(root, folder);
  return { root, folder, env: { npm_config_global_prefix: prefix } };
}

test('a link to npm’s temporary clone becomes a folder with the dependencies', () => {
  const { root, folder, env } = linkedGlobally('git-cloneAbC123');
  mendGlobalGitInstall(root, env);
  expect(lstatSync(folder).isDirectory()).toBe(true);
  expect(readdirSync(join(folder, 'node_modules'))).toEqual(['native']);
});

test.each([
  ['to a checkout, as from npm link', 'checkout', {}],
  ['that the inner install still needs', 'git-cloneAbC123', { _PACOTE_NO_PREPARE_: 'git+file:' }],
])('a link %s stays', (_case, name, more) => {
  const { root, folder, env } = linkedGlobally(name);
  mendGlobalGitInstall(root, { ...env, ...more });
  expect(lstatSync(folder).isSymbolicLink()).toBe(true);
});
