import type { Handlers } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import type { doctorMethods } from '#shared/contract/doctor.ts';
import { runChecks } from './check.ts';
import { CATALOGUE_CHECKS } from './checks.ts';
import { FOLDER_CHECKS } from './folder-checks.ts';

export function doctorHandlers({ home, vault }: Parts): Handlers<keyof typeof doctorMethods> {
  return {
    'doctor.run': async (context) => {
      const seesFolder = home !== null && context.caller.account.isOwner;
      const folder = seesFolder ? await runChecks(FOLDER_CHECKS, home) : [];
      const catalogue = await runChecks(CATALOGUE_CHECKS, { ...context, vault, home });
      return { checks: [...folder, ...catalogue] };
    },
  };
}
