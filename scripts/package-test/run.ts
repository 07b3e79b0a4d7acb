// Installs the npm package as a user would, outside the checkout, and runs its main job.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WAYS } from './install.ts';
import { runMainJob } from './main-job.ts';

const asked = process.argv.slice(2);

for (const name of asked.length > 0 ? asked : Object.keys(WAYS)) {
  const install = WAYS[name];
  if (!install) throw new Error(`Choose among: ${Object.keys(WAYS).join(', ')}.`);
  const scratch = mkdtempSync(join(tmpdir(), 'bc-package-'));
  try {
    console.log(`${name}: installing…`);
    await runMainJob(install(scratch), scratch);
    console.log(`${name}: the main job ran.`);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
