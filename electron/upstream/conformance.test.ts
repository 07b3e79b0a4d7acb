import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';

const ISOLATED = ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const SUITE = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '-c',
  'fixtures/conformance/vitest.config.ts',
];

test('the official client scenarios pass', { timeout: 240_000 }, async ({ skip }) => {
  if (spawnSync('unshare', [...ISOLATED, 'true']).status !== 0) {
    const reason =
      'The conformance harness listens on every interface, and no network namespace can be made here (unshare -rn, ip).';
    console.warn(`Skipped. ${reason}`);
    skip(reason);
  }
  const suite = spawn('unshare', [...ISOLATED, process.execPath, ...SUITE]);
  onTestFinished(() => void suite.kill());
  const [[status], ...output] = await Promise.all([
    once(suite, 'close'),
    text(suite.stdout),
    text(suite.stderr),
  ]);
  expect(status, output.join('\n')).toBe(0);
});
