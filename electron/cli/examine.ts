import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PENDING_FOLDER } from '#electron/backup/swap.ts';
import { fault, resultOf, runChecks } from '#electron/doctor/check.ts';
import { FOLDER_CHECKS } from '#electron/doctor/folder-checks.ts';
import { openService, type Service } from '#electron/service.ts';
import { CATALOGUE_FILE } from '#electron/store/files.ts';
import { showsUse } from '#electron/store/open.ts';
import { createClient } from '#shared/client.ts';
import type { CheckResult } from '#shared/contract/doctor.ts';
import { sendInProcess } from './link.ts';

const SET_UP = 'Open the app or run "braincat init", or set BRAINCAT_HOME to where your data is.';

function catalogueFault(problem: string, remedy: string): CheckResult {
  return resultOf('catalogue', 'Catalogue', { summary: '', findings: [fault(problem, remedy)] });
}

function isAbsent(path: string): boolean {
  try {
    return !statSync(path, { throwIfNoEntry: false });
  } catch {
    // It may well be there, behind a folder that cannot be entered.
    return false;
  }
}

/** Examines a folder that no service answers for. Owning it would create, migrate and chmod. */
export async function examineAtRest(home: string, as?: string): Promise<CheckResult[]> {
  const notSetUp = catalogueFault(`Nothing is set up in ${home}.`, SET_UP);
  if (existsSync(join(home, PENDING_FOLDER))) {
    return [
      catalogueFault(
        'A restore was interrupted.',
        'Open the app or run "braincat serve", which finishes it.',
      ),
    ];
  }
  if (isAbsent(join(home, CATALOGUE_FILE)) && !showsUse(home)) return [notSetUp];

  let service: Service;
  try {
    service = openService({ home, readOnly: true });
  } catch (error) {
    const unopened = catalogueFault('The catalogue cannot be opened.', (error as Error).message);
    return [...(await runChecks(FOLDER_CHECKS, home)), unopened];
  }
  try {
    if (service.setupToken() !== null) return [notSetUp];
    return (await createClient(sendInProcess(service, as))('doctor.run', {})).checks;
  } catch (error) {
    // The damage may be in the very rows that say who is asking.
    const folder = await runChecks(FOLDER_CHECKS, home);
    if (folder.some(({ id, state }) => id === 'databases' && state === 'fault')) return folder;
    throw error;
  } finally {
    await service.close();
  }
}
