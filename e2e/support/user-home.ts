import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { userHomeVariables } from '#fixtures/user-home.ts';
import { test as base } from './server.ts';

/** Gives the service an empty home folder, so that it finds none of the machine's own hosts. */
export const test = base.extend<{ userHome: string }>({
  userHome: async ({}, use) => {
    const home = realpathSync(mkdtempSync(join(tmpdir(), 'bc-user-')));
    await use(home);
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  },
  serviceEnv: ({ userHome }, use) => use(userHomeVariables(userHome)),
});
