import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../tools.js';

const MAX_TARBALL_BYTES = 3_000_000;

interface Packed {
  filename: string;
  size: number;
  files: { path: string }[];
}

/** The environment of the user's shell: their own Node, and nothing that `npm run` has added. */
export function userEnvironment(): Record<string, string> {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_registry)/.test(name),
  );
  const folders = (process.env.PATH ?? '').split(delimiter);
  // The first folder is the Node that the task put there.
  const PATH = folders.slice(1).filter((folder) => !folder.includes('node_modules'));
  return { ...Object.fromEntries(kept), PATH: PATH.join(delimiter) };
}

function npm(cwd: string, ...args: string[]): string {
  // With no Python, node-gyp fails, and so does any install that reaches for a compiler.
  const env = { ...userEnvironment(), NODE_GYP_FORCE_PYTHON: '/nonexistent' };
  return execFileSync('npm', [...args, '--loglevel=error'], { cwd, env, encoding: 'utf8' });
}

function installGlobally(scratch: string, source: string): string {
  const prefix = join(scratch, 'prefix');
  npm(scratch, 'install', '--global', '--prefix', prefix, source);
  return join(prefix, 'bin/braincat');
}

function installInProject(scratch: string, source: string): string {
  writeFileSync(join(scratch, 'package.json'), '{}');
  npm(scratch, 'install', source);
  return join(scratch, 'node_modules/.bin/braincat');
}

function packTarball(scratch: string): string {
  const report = npm(ROOT, 'pack', '--json', '--pack-destination', scratch);
  const [{ filename, size, files }] = JSON.parse(report) as [Packed];
  console.log(`${filename} has ${files.length} files in ${size} bytes.`);
  assert.ok(size <= MAX_TARBALL_BYTES, `The tarball is over ${MAX_TARBALL_BYTES} bytes.`);
  for (const licence of ['LICENSE', 'out/main/licenses.md', 'out/renderer/licenses.md']) {
    assert.ok(
      files.some(({ path }) => path === licence),
      `The tarball lacks ${licence}.`,
    );
  }
  return join(scratch, filename);
}

/** The last commit, so changes that are not committed play no part. */
function gitUrl(): string {
  const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: ROOT, encoding: 'utf8' }).trim();
  return `git+${pathToFileURL(ROOT).href}#${commit}`;
}

/** Each installs under a scratch folder, and gives the path of `braincat`. */
export const WAYS: Record<string, (scratch: string) => string> = {
  tarball: (scratch) => installGlobally(scratch, packTarball(scratch)),
  git: (scratch) => installGlobally(scratch, gitUrl()),
  'git-dependency': (scratch) => installInProject(scratch, gitUrl()),
};
