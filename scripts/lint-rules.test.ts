import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { ROOT, toolPath } from './tools.js';

const IMPORTS = 'no-restricted-imports';
const use = (name: string, from: string) => `import { ${name} } from '${from}'; ${name}();`;

/** A file, its source, and the rule that must refuse it, or null if it is allowed. */
const CASES: [string, string, string | null][] = [
  ['electron/http/a.ts', use('app', 'electron'), IMPORTS],
  ['electron/http/b.ts', use('app', 'electron/main'), IMPORTS],
  ['electron/http/c.ts', use('Store', 'electron-store'), IMPORTS],
  ['electron/http/d.ts', use('createWindow', '../desktop/window.ts'), IMPORTS],
  ['electron/http/e.ts', use('App', '#renderer/app.tsx'), IMPORTS],
  ['electron/http/f.ts', use('createServer', 'node:http'), null],
  ['electron/hosts/a.ts', use('tell', '#electron/cli/output.ts'), IMPORTS],
  ['electron/hosts/b.ts', use('tell', '../cli/output.ts'), IMPORTS],
  ['electron/cli/nouns/a.ts', use('tell', '../output.ts'), null],
  ['electron/main.ts', use('app', 'electron'), null],
  ['electron/desktop/a.ts', use('app', 'electron'), null],

  ['electron/desktop/b.ts', use('ipcMain', 'electron'), IMPORTS],
  ['electron/desktop/c.ts', `import * as all from 'electron'; all.ipcMain.handle();`, IMPORTS],
  ['electron/desktop/d.ts', `import all from 'electron'; all.ipcMain.handle();`, IMPORTS],
  ['electron/desktop/ipc.ts', use('ipcMain', 'electron'), null],
  ['electron/preload.ts', use('ipcRenderer', 'electron'), null],

  ['renderer/a.ts', use('ipcRenderer', 'electron'), IMPORTS],
  ['renderer/b.ts', use('open', '#electron/store/open.ts'), IMPORTS],
  ['renderer/ui/c.tsx', use('open', '../../electron/store/open.ts'), IMPORTS],
  ['renderer/d.ts', use('readFile', 'node:fs'), 'no-nodejs-modules'],
  ['renderer/e.ts', use('Ajv', 'ajv'), IMPORTS],
  ['renderer/f.ts', use('createClient', '#shared/client.ts'), null],

  ['shared/a.ts', use('readFile', 'node:fs'), 'no-nodejs-modules'],
  ['shared/b.ts', 'export const size = Buffer.byteLength("");', 'no-restricted-globals'],
  ['shared/c.ts', use('open', '../electron/store/open.ts'), IMPORTS],
  ['shared/d.ts', use('z', 'zod'), null],
  ['shared/hen.ts', `${use('egg', './egg.ts')} export function hen(): void {}`, 'no-cycle'],
  ['shared/egg.ts', `${use('hen', './hen.ts')} export function egg(): void {}`, 'no-cycle'],

  ['electron/catalogue/a.ts', use('spawn', 'node:child_process'), IMPORTS],
  ['electron/catalogue/b.ts', use('spawn', 'child_process'), 'prefer-node-protocol'],
  ['electron/catalogue/c.ts', use('getServers', 'node:dns/promises'), IMPORTS],
  ['electron/catalogue/d.ts', use('createDecipheriv', 'node:crypto'), IMPORTS],
  ['electron/catalogue/e.ts', use('unseal', '../vault/seal.ts'), IMPORTS],
  ['electron/catalogue/f.ts', use('probe', '#electron/upstream/probe.ts'), IMPORTS],
  ['electron/catalogue/g.ts', use('app', 'electron'), IMPORTS],
  ['electron/catalogue/h.ts', use('createHash', 'node:crypto'), null],
  ['electron/catalogue/i.test.ts', use('spawn', 'node:child_process'), null],
  ['electron/manifests/a.ts', use('Client', '@modelcontextprotocol/client'), IMPORTS],
  ['electron/manifests/b.ts', `export const net = await import('node:net');`, IMPORTS],
  ['electron/manifests/c.ts', `export const reply = await fetch('');`, 'no-restricted-globals'],
  ['electron/manifests/d.ts', `await globalThis.fetch('');`, 'no-restricted-globals'],

  ['electron/a.ts', 'export const value: any = 1;', 'no-explicit-any'],
  ['electron/b.ts', 'export function one() { return 1; }', 'explicit-function-return-type'],
  ['electron/c.test.ts', 'export function one() { return 1; }', null],
  ['electron/d.ts', 'Promise.resolve();', 'no-floating-promises'],
  ['electron/e.test.ts', `import { rm } from 'node:fs/promises'; rm('');`, 'no-floating-promises'],
];

let findings: { filename: string; code: string }[];

beforeAll(() => {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'braincat-lint-')));
  for (const file of ['.oxlintrc.json', 'package.json', 'tsconfig.json', 'tsconfig.base.json']) {
    fs.copyFileSync(join(ROOT, file), join(root, file));
  }
  fs.symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');
  for (const [file, source] of CASES) {
    fs.mkdirSync(dirname(join(root, file)), { recursive: true });
    fs.writeFileSync(join(root, file), source);
  }
  const args = ['--type-aware', '--format', 'json', 'electron', 'renderer', 'shared'];
  const { stdout } = spawnSync(process.execPath, [toolPath('oxlint'), ...args], { cwd: root });
  findings = JSON.parse(stdout.toString()).diagnostics;
  return () => fs.rmSync(root, { recursive: true });
});

it.each(CASES)('%s: %s gives %s', (file, _source, rule) => {
  const broken = findings.filter(({ filename }) => filename === file).map(({ code }) => code);
  expect(broken).toEqual(rule ? [expect.stringContaining(`(${rule})`)] : []);
});
