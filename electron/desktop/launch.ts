import { join } from 'node:path';
import { writePrivateFile } from '../folder/private.ts';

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

export function launchOf({ isPackaged, execPath, appPath }: RunningApp): Launch {
  return { command: execPath, args: isPackaged ? [] : [appPath] };
}

/** Tells `braincat mcp` how to start the app when nothing is running. */
export function recordLaunch(home: string, launch: Launch): void {
  try {
    writePrivateFile(join(home, 'desktop.json'), JSON.stringify(launch));
  } catch {
    // A full disk must not keep the app shut. Without the file, the bridge starts `serve`.
  }
}
