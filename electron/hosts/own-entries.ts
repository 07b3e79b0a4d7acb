import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { HostConfig, OwnEntry } from './entry.ts';

/** Only Electron can look inside its archive. */
const INSIDE_ARCHIVE = /(?<=\.asar)[\\/].*/;

/** Those that Connect manages. One that a person wrote for a single project is left alone. */
function managed({ ownEntries }: HostConfig): OwnEntry[] {
  return ownEntries.filter(({ path }) => path[0] !== 'projects');
}

export function ownPaths(config: HostConfig): string[][] {
  return managed(config).map(({ path }) => path);
}

function hasMoved({ commandLine }: OwnEntry): boolean {
  const programs = commandLine.slice(0, commandLine.indexOf('mcp'));
  return programs.some((word) => isAbsolute(word) && !existsSync(word.replace(INSIDE_ARCHIVE, '')));
}

/** Why a file that Connect wrote no longer starts the bridge; or null. */
export function entryFault(config: HostConfig): string | null {
  const entries = managed(config);
  if (entries.length === 0) return 'The entry is no longer in the file.';
  return entries.every(hasMoved) ? 'The app or the Node that its entry starts has moved.' : null;
}
