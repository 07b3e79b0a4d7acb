import { join } from 'node:path';
import { dataFolder } from '#electron/folder/paths.ts';
import type { Launch } from './known.ts';

/** Two folders up from this file, and from the bundle in out/main. */
const ROOT = join(import.meta.dirname, '../..');
const CARRIED = ['BRAINCAT_KEYCHAIN', 'BRAINCAT_CALLBACK_PORT'];

type Running = Pick<NodeJS.Process, 'execPath' | 'env'> & { versions: { electron?: string } };

/** Hosts pass on few variables, and the bridge may have to start the service. Never a secret. */
function carriedEnvironment(home: string, { env }: Running): Launch['env'] {
  const carried: Launch['env'] = {};
  if (env.BRAINCAT_HOME || env.XDG_DATA_HOME || home !== dataFolder()) carried.BRAINCAT_HOME = home;
  for (const name of CARRIED) if (env[name]) carried[name] = env[name];
  // The way to Linux's keychain, where it is the same at every login.
  const bus = env.DBUS_SESSION_BUS_ADDRESS ?? '';
  if (/^unix:path=\/run\/user\/\d+\/bus$/.test(bus)) carried.DBUS_SESSION_BUS_ADDRESS = bus;
  return carried;
}

/** Starts `braincat mcp` with no help from `PATH`, which a desktop launch lacks. */
export function bridgeLaunch(home: string, options: string[], running: Running = process): Launch {
  const isElectron = running.versions.electron !== undefined;
  const script = join(ROOT, isElectron ? 'out/main/cli.js' : 'bin/braincat.js');
  const env = carriedEnvironment(home, running);
  if (isElectron) env.ELECTRON_RUN_AS_NODE = '1';
  return { command: running.execPath, args: [script, 'mcp', ...options], env };
}
