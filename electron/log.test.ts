import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { createLog, LOG_FILE } from './log.ts';

test.each(['hunter2', 'bad input:\n    at hunter2', 's', ''])(
  'an error %j is logged at once, by its origin alone',
  (message) => {
    const home = scratchFolder();
    createLog(home).failure('a test', new Error(message));
    const log = readFileSync(join(home, LOG_FILE), 'utf8');
    expect(log).toContain('log.test.ts');
    expect(log).not.toContain('hunter2');
  },
);

test('a log that cannot be written harms nothing', () => {
  const log = createLog(join(scratchFolder(), 'missing'));
  expect(() => log.failure('a test', new Error('fault'))).not.toThrow();
});
