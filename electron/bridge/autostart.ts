import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Announcement, findRunning } from '#electron/folder/announcement.ts';
import { hiddenLaunch, type Launch } from '#electron/folder/launch.ts';
import { Refusal } from '#shared/errors.ts';

const POLL_MS = 10;
const DESKTOP_PATIENCE_MS = 20_000;
/** Longer than `serve` itself waits for the folder. */
const SERVE_PATIENCE_MS = 70_000;

interface Attempt extends Launch {
  env: NodeJS.ProcessEnv;
  patienceMs: number;
}

/** The service outlives this host, and must not carry its device's token along. */
function inheritedEnvironment(home: string): NodeJS.ProcessEnv {
  const { BRAINCAT_DEVICE_TOKEN: _, ...env } = process.env;
  return env.BRAINCAT_HOME ? { ...env, BRAINCAT_HOME: home } : env;
}

function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  if (process.platform === 'darwin' || process.platform === 'win32') return !SSH_CONNECTION;
  return Boolean(DISPLAY || WAYLAND_DISPLAY);
}

function desktopApp(home: string): Attempt | null {
  const recorded = hasDisplay() ? hiddenLaunch(home) : null;
  const { ELECTRON_RUN_AS_NODE: _, ...env } = inheritedEnvironment(home);
  return recorded && { ...recorded, env, patienceMs: DESKTOP_PATIENCE_MS };
}

function backgroundServe(home: string): Attempt {
  return {
    command: process.execPath,
    args: [...process.argv.slice(1, 2), 'serve', '--background', '--port', '0'],
    env: inheritedEnvironment(home),
    patienceMs: SERVE_PATIENCE_MS,
  };
}

/** Resolves to whichever service answers first. Of several that race, the folder's lock picks one. */
async function launch(home: string, how: Attempt): Promise<Announcement | null> {
  const { command, args, env, patienceMs } = how;
  let deadline = performance.now() + patienceMs;
  const giveUp = (): void => void (deadline = 0);
  spawn(command, args, { cwd: home, env, detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', giveUp)
    .on('exit', giveUp)
    .unref();
  for (;;) {
    const isLastLook = performance.now() > deadline;
    const running = await findRunning(home);
    if (running || isLastLook) return running;
    await sleep(POLL_MS);
  }
}

/** Starts the desktop app in its tray or, failing that, a service that will give way to it. */
export async function startService(home: string): Promise<Announcement> {
  if (!existsSync(home)) {
    throw new Refusal(
      'not_found',
      `Nothing is set up in ${home}. Open the app, run "braincat init", or set BRAINCAT_HOME.`,
    );
  }
  const desktop = desktopApp(home);
  const running =
    (desktop && (await launch(home, desktop).catch(() => null))) ??
    (await launch(home, backgroundServe(home)));
  if (running) return running;
  throw new Refusal('unreachable', 'The service did not start. Run "braincat serve" to see why.');
}
