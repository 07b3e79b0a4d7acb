import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from './private.ts';

/** Starts the app in the tray, with no window. */
export const HIDDEN = '--hidden';

/** What starts this very app again. */
export interface Launch {
  command: string;
  args: string[];
}

interface RunningApp {
  isPackaged: boolean;
  execPath: string;
  appPath: string;
}

const fileIn = (home: string): string => join(home, 'desktop.json');

export function launchOf({ isPackaged, execPath, appPath }: RunningApp): Launch {
  return { command: execPath, args: isPackaged ? [] : [appPath] };
}

/** Tells `braincat mcp` how to start the app when nothing is running. */
export function recordLaunch(home: string, launch: Launch): void {
  try {
    writePrivateFile(fileIn(home), JSON.stringify(launch));
  } catch {
    // A full disk must not keep the app shut. Without the file, the bridge starts `serve`.
  }
}

/** What starts the app in its tray, or null if it has left no record that can be read. */
export function hiddenLaunch(home: string): Launch | null {
  try {
    const { command, args } = JSON.parse(readFileSync(fileIn(home), 'utf8')) as Launch;
    return { command, args: args.includes(HIDDEN) ? args : [...args, HIDDEN] };
  } catch {
    return null;
  }
}
