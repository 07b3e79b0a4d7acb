import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { HOST_IDS, type HostId } from '#shared/contract/hosts.ts';
import { readHostFile } from './files.ts';
import { HOSTS } from './known.ts';

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

export interface LocatedFile {
  host: HostId;
  /** The host's name. */
  name: string;
  file: string;
  exists: boolean;
}

function thisMachine(): Machine {
  return { platform: process.platform, home: homedir(), env: process.env };
}

function folders({ platform, home, env }: Machine): Record<string, string | undefined> {
  const xdg = env.XDG_CONFIG_HOME || join(home, '.config');
  const common = {
    home,
    xdg,
    claude: env.CLAUDE_CONFIG_DIR || home,
    codex: env.CODEX_HOME || join(home, '.codex'),
    opencode: env.OPENCODE_CONFIG,
  };
  if (platform === 'win32') {
    const appData = env.APPDATA || join(home, 'AppData/Roaming');
    const localAppData = env.LOCALAPPDATA || join(home, 'AppData/Local');
    return { ...common, appData, localAppData, zed: join(appData, 'Zed') };
  }
  if (platform === 'darwin') {
    const appData = join(home, 'Library/Application Support');
    return { ...common, appData, zed: join(home, '.config/zed') };
  }
  return { ...common, appData: xdg, zed: join(xdg, 'zed') };
}

function descend(folder: string, step: string): string[] {
  if (!step.endsWith('*')) return [join(folder, step)];
  try {
    const names = readdirSync(folder).filter((name) => name.startsWith(step.slice(0, -1)));
    return names.map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function expand(pattern: string, machine: Machine): string[] {
  const [start = '', ...steps] = pattern.split('/');
  const root = folders(machine)[start];
  let paths = root ? [root] : [];
  for (const step of steps) paths = paths.flatMap((path) => descend(path, step));
  return paths;
}

/** Where Connect creates a host's file. */
export function usualFile(host: HostId, machine: Machine = thisMachine()): string {
  return expand(HOSTS[host].files[0] as string, machine)[0] as string;
}

/** The host's files that exist or, for an installed host with none, the one that it would read. */
function currentFiles(host: HostId, machine: Machine): LocatedFile[] {
  const { name, files, sign } = HOSTS[host];
  const found = new Map<string, string>();
  for (const file of files.flatMap((pattern) => expand(pattern, machine)).filter(existsSync)) {
    const real = realpathSync.native(file);
    if (!found.has(real)) found.set(real, file);
  }
  if (found.size > 0)
    return [...found.values()].map((file) => ({ host, name, file, exists: true }));
  const file = usualFile(host, machine);
  const signs = sign ? expand(sign, machine) : [dirname(file)];
  return signs.some(existsSync) ? [{ host, name, file, exists: false }] : [];
}

function holdsServers(file: string): boolean {
  try {
    const { entries, ownEntries } = readHostFile(file);
    return entries.length + ownEntries.length > 0;
  } catch {
    return false;
  }
}

export function filesOfHost(host: HostId, machine: Machine = thisMachine()): LocatedFile[] {
  const { name, formerFile } = HOSTS[host];
  const former = formerFile ? expand(formerFile, machine).filter(holdsServers) : [];
  const located = former.map((file) => ({ host, name, file, exists: true }));
  return [...currentFiles(host, machine), ...located];
}

export function findHostFiles(machine: Machine = thisMachine()): LocatedFile[] {
  return HOST_IDS.flatMap((host) => filesOfHost(host, machine));
}
