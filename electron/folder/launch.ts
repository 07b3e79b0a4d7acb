import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isPrivateFolder, writePrivateFile } from './private.ts';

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

/** What starts the app in its tray, or null if it has left no record that can be trusted. */
export function hiddenLaunch(home: string): Launch | null {
  try {
    // The app closes its folder to other OS users. In an open one, any of them could name a command.
    if (process.platform !== 'win32' && !isPrivateFolder(realpathSync(home))) return null;
    const { command, args } = JSON.parse(readFileSync(fileIn(home), 'utf8')) as Launch;
    return { command, args: args.includes(HIDDEN) ? args : [...args, HIDDEN] };
  } catch {
    return null;
  }
}
