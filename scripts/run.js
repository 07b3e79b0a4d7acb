// The tasks behind `npm run`. They start on a fresh clone, so scripts/ imports no dependency
// before `install` has run.
import { runOnSupportedNode } from '../bin/launch.js';
import { requireChromium } from './chromium.js';
import { mendGlobalGitInstall } from './git-install.js';
import { build, install, setup } from './setup.js';
import { start } from './start.js';
import { node, ROOT, tool } from './tools.js';

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const TASKS = {
  setup,
  async prepare() {
    await setup();
    mendGlobalGitInstall(ROOT, process.env);
  },
  async build() {
    await install();
    await build();
  },
  async start(args) {
    await setup();
    await start(args);
  },
  async test(args) {
    await setup();
    await tool('vitest', ['run', ...args]);
    // Arguments pick unit tests. Browser tests are picked with `npm run test:e2e`.
    if (args.length === 0) await testInBrowser([]);
  },
  async 'test:e2e'(args) {
    await setup();
    await testInBrowser(args);
  },
  async 'test:package'(args) {
    await setup();
    await node(['scripts/package-test/run.ts', ...args]);
  },
  async package(args) {
    await setup();
    await tool('electron-builder', ['--publish', 'never', ...args]);
  },
  async lint() {
    await install();
    await tool('oxlint', ['--type-aware', '--deny-warnings']);
    await tool('prettier', ['--check', '.']);
    await tool('knip', ['--no-progress']);
  },
  async typecheck() {
    await install();
    await tool('typescript', ['-p', '.'], 'tsc');
    await tool('typescript', ['-p', 'renderer'], 'tsc');
  },
  async format() {
    await install();
    await tool('prettier', ['--write', '--log-level', 'warn', '.']);
  },
  async bench(args) {
    await setup();
    await node(['bench/run.ts', ...args]);
  },
};

/**
 * @param {string[]} args
 * @returns {Promise<void>}
 */
async function testInBrowser(args) {
  await requireChromium();
  await tool('@playwright/test', ['test', ...args], 'playwright');
}

await runOnSupportedNode(async () => {
  const [name = '', ...args] = process.argv.slice(2);
  const task = TASKS[name];
  if (task) return task(args);
  console.error(`There is no task "${name}". Choose one of: ${Object.keys(TASKS).join(', ')}.`);
  process.exitCode = 2;
});
