import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Acting, audit } from '#electron/audit/record.ts';
import { CATALOGUE_FILE, KEPT_FOLDER, moveDurably, RECIPES_FOLDER } from '#electron/store/files.ts';
import type { CheckedBackup, Restored } from '#shared/contract/backup.ts';
import { Refusal } from '#shared/errors.ts';
import { dropSessions, withCopy } from './copy.ts';
import { unpackRecipes } from './recipes.ts';
import { KEPT_NAME_FILE, PENDING_FOLDER } from './swap.ts';

export interface Consent {
  confirm: boolean;
  acceptBrokenAudit: boolean;
}

interface Restore extends Omit<Acting, 'store'> {
  home: string;
  /** Our own copy, which has been checked. It is used up. */
  path: string;
  backup: CheckedBackup;
  /** The last step that can stop the restore. */
  beforeDeciding?: () => void;
}

function holdsData(home: string): boolean {
  return [CATALOGUE_FILE, RECIPES_FOLDER].some((name) => existsSync(join(home, name)));
}

export function requireConsent(home: string, backup: CheckedBackup, consent: Consent): void {
  if (backup.auditFault && !consent.acceptBrokenAudit) {
    throw new Refusal(
      'conflict',
      `The audit in this backup is broken. ${backup.auditFault} To restore it all the same, add --accept-broken-audit.`,
    );
  }
  if (holdsData(home) && !consent.confirm) {
    throw new Refusal(
      'conflict',
      `This replaces the installation in ${home}, which is kept under ${KEPT_FOLDER}/ there. Confirm with --yes.`,
    );
  }
}

/** Lays out all that comes in, and decides the restore by one rename. `finishRestore` does the rest. */
export async function decideRestore(restore: Restore): Promise<Restored> {
  const { home, path, backup, now, caller, beforeDeciding } = restore;
  const keptName = `replaced-${new Date(now).toISOString().replace(/[:.]/g, '-')}`;
  const draft = `${path}.restore`;
  try {
    mkdirSync(draft, { mode: 0o700 });
    await withCopy(path, (store) =>
      store.transaction(() => {
        unpackRecipes(store, draft);
        dropSessions(store);
        // These rows name files that the service writes and deletes, which a browser must not choose.
        if (caller.via === 'browser') store.run('DELETE FROM host_links');
        const detail = { asOf: backup.asOf, brokenAudit: backup.auditFault !== null };
        audit({ store, now, caller }, 'backup.restore', { target: 'backup', detail });
      }),
    );
    writeFileSync(join(draft, KEPT_NAME_FILE), keptName, { mode: 0o600, flush: true });
    moveDurably(path, join(draft, CATALOGUE_FILE));
    beforeDeciding?.();
    moveDurably(draft, join(home, PENDING_FOLDER));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return { ...backup, kept: holdsData(home) ? join(home, KEPT_FOLDER, keptName) : null };
}
