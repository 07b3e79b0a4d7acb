import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  CATALOGUE_FILE,
  KEPT_FOLDER,
  moveDurably,
  RECIPES_FOLDER,
  withJournals,
} from '#electron/store/files.ts';

/** A restore is decided at the instant when this folder appears. It then holds all that comes in. */
export const PENDING_FOLDER = 'restoring';

/** In that folder: the name under which what it replaces is kept. */
export const KEPT_NAME_FILE = 'kept-as';

/**
 * Carries out a restore that was decided, if there is one. Each step is one rename, and is skipped
 * once done, so the next start goes on where a crash stopped it. The catalogue must be closed.
 */
export function finishRestore(home: string): void {
  const pending = join(home, PENDING_FOLDER);

  function keep(name: string): void {
    if (!existsSync(join(home, name))) return;
    const kept = join(home, KEPT_FOLDER, readFileSync(join(pending, KEPT_NAME_FILE), 'utf8'));
    mkdirSync(kept, { recursive: true, mode: 0o700 });
    moveDurably(join(home, name), join(kept, name));
  }

  function replace(name: string, outgoing = [name]): void {
    if (!existsSync(join(pending, name))) return;
    for (const old of outgoing) keep(old);
    moveDurably(join(pending, name), join(home, name));
  }

  replace(RECIPES_FOLDER);
  replace(CATALOGUE_FILE, withJournals(CATALOGUE_FILE));
  rmSync(pending, { recursive: true, force: true });
}
