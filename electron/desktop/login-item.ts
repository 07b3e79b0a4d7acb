import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { App } from 'electron';
import { HIDDEN, type Launch } from '../folder/launch.ts';

/** The OS keeps this setting, so that a change made there shows here too. */
export interface LoginItem {
  isOn(): boolean;
  set(on: boolean): void;
}

export interface LoginOptions {
  app: Pick<App, 'isPackaged' | 'getLoginItemSettings' | 'setLoginItemSettings'>;
  launch: Launch;
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

/** How desktops switch an entry off without deleting it. */
const SWITCHED_OFF = /^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)\s*$/m;

/** A desktop entry is unescaped twice: as a value, and then as a command line. */
function execArgument(text: string): string {
  const quoted = `"${text.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');
}

function autostartEntry({ launch, env, home }: LoginOptions): LoginItem {
  const folder = env.XDG_CONFIG_HOME || join(homedir(), '.config');
  const file = join(folder, 'autostart', 'brain-catalogue.desktop');
  const inFolder = env.BRAINCAT_HOME ? ['env', `BRAINCAT_HOME=${home}`] : [];
  const command = [...inFolder, launch.command, ...launch.args, HIDDEN];
  const exec = `Exec=${command.map(execArgument).join(' ')}`;

  return {
    isOn(): boolean {
      try {
        // An entry with another command starts another copy, or one that has since moved.
        const entry = readFileSync(file, 'utf8');
        return entry.split('\n').includes(exec) && !SWITCHED_OFF.test(entry);
      } catch {
        return false;
      }
    },
    set(on: boolean): void {
      if (!on) return rmSync(file, { force: true });
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, `[Desktop Entry]\nType=Application\nName=Brain Catalogue\n${exec}\n`);
    },
  };
}

function systemItem({ app, launch, platform }: LoginOptions): LoginItem {
  // Windows joins the arguments as they are. macOS takes none, and reports `wasOpenedAtLogin`.
  const target = { path: launch.command, args: [...launch.args.map((arg) => `"${arg}"`), HIDDEN] };
  return {
    isOn(): boolean {
      const { openAtLogin, executableWillLaunchAtLogin } = app.getLoginItemSettings(target);
      return openAtLogin && (platform !== 'win32' || executableWillLaunchAtLogin);
    },
    set: (on) => app.setLoginItemSettings({ ...target, openAtLogin: on }),
  };
}

/** Null where the OS would start something else: bare Electron, or the usual data folder. */
export function loginItem(options: LoginOptions): LoginItem | null {
  const { app, platform, env } = options;
  if (platform === 'linux') return autostartEntry(options);
  if (env.BRAINCAT_HOME || (platform === 'darwin' && !app.isPackaged)) return null;
  return systemItem(options);
}
