import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { hiddenLaunch, recordLaunch } from './launch.ts';

test.skipIf(process.platform === 'win32')(
  'a recorded command counts only in a folder that no other OS user can write',
  () => {
    const home = scratchFolder();
    const link = join(scratchFolder(), 'link');
    symlinkSync(home, link);
    recordLaunch(home, { command: '/opt/app', args: [] });
    for (const folder of [home, link]) {
      expect(hiddenLaunch(folder)).toEqual({ command: '/opt/app', args: ['--hidden'] });
    }
    chmodSync(home, 0o777);
    expect([hiddenLaunch(home), hiddenLaunch(link)]).toEqual([null, null]);
  },
);
