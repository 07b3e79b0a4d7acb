import { type ChildProcessWithoutNullStreams, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { spawn } from 'cross-spawn';
import type { StdioEndpoint } from './endpoint.ts';
import { sanitise } from './explain.ts';
import { UpstreamFailure } from './failure.ts';
import type { Reaper } from './reaper.ts';
import type { Redactor } from './redact.ts';
import { within } from './waiting.ts';

const IS_WINDOWS = process.platform === 'win32';
const TAIL_CHARACTERS = 8192;
const QUOTED_CHARACTERS = 1000;
const STDIN_GRACE_MS = 300;
const SIGTERM_GRACE_MS = 1000;

const POSIX_VARIABLES = 'HOME LANG LC_ALL LOGNAME SHELL TERM TMPDIR TZ USER';
const WINDOWS_VARIABLES =
  'APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROCESSOR_ARCHITECTURE PROGRAMDATA PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP TMP USERNAME USERPROFILE WINDIR';

function minimalEnvironment(path: string): NodeJS.ProcessEnv {
  const names = (IS_WINDOWS ? WINDOWS_VARIABLES : POSIX_VARIABLES).split(' ');
  return { ...Object.fromEntries(names.map((name) => [name, process.env[name]])), PATH: path };
}

/** A server's process, with all that it starts. */
export class Program {
  readonly child: ChildProcessWithoutNullStreams;
  /** Says why the program ended, once its whole process group has. */
  readonly ended: Promise<UpstreamFailure>;
  readonly #redactor: Redactor;
  readonly #drained: Promise<unknown>;
  #stderr = '';
  #killed: Promise<void> | undefined;

  constructor(endpoint: StdioEndpoint, path: string, reaper: Reaper, redactor: Redactor) {
    const child = start(endpoint, path, reaper);
    this.child = child;
    this.#redactor = redactor;
    this.#drained = new Promise((resolve) => child.once('close', resolve));
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(notStarted(endpoint, error)));
      child.once('exit', (code, signal) => {
        void this.#killGroup().then(() => {
          if (child.pid !== undefined) reaper.forget(child.pid);
          resolve(this.#exited(signal ? `on ${signal}` : `with status ${code}`));
        });
      });
    });
    // A broken pipe means an exit, which is reported with its reason.
    child.stdin.on('error', () => {});
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text));
  }

  stderr(): string {
    return sanitise(this.#stderr, this.#redactor).slice(-TAIL_CHARACTERS);
  }

  /** The end of stderr, as a sentence to follow a message. */
  lastWords(): string {
    const tail = this.stderr().slice(-QUOTED_CHARACTERS);
    return tail ? ` Its stderr ends:\n${tail}` : '';
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    await within(STDIN_GRACE_MS, this.ended);
    await this.#killGroup();
    await within(SIGTERM_GRACE_MS, this.ended);
  }

  #keep(text: string): void {
    this.#stderr += text;
    if (this.#stderr.length < 4 * TAIL_CHARACTERS) return;
    // Redacted before it is cut, or half a secret would be left.
    this.#stderr = this.#redactor.text(this.#stderr).slice(-2 * TAIL_CHARACTERS);
  }

  #exited(how: string): UpstreamFailure {
    const detail = this.lastWords() || ' It wrote nothing to stderr. Check its arguments.';
    return new UpstreamFailure('exited', `The program exited ${how}.${detail}`);
  }

  #killGroup(): Promise<void> {
    return (this.#killed ??= (async () => {
      this.#signal('SIGTERM');
      await within(SIGTERM_GRACE_MS, this.#drained);
      this.#signal('SIGKILL');
      this.child.stdout.destroy();
      this.child.stderr.destroy();
    })());
  }

  #signal(signal: NodeJS.Signals): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined) return;
    try {
      if (!IS_WINDOWS) process.kill(-pid, signal);
      else if (exitCode === null) execFile('taskkill', ['/pid', `${pid}`, '/t', '/f'], () => {});
    } catch {
      // The group is empty already.
    }
  }
}

function start(
  endpoint: StdioEndpoint,
  path: string,
  reaper: Reaper,
): ChildProcessWithoutNullStreams {
  try {
    return reaper.watch(() =>
      spawn(endpoint.command, endpoint.arguments, {
        cwd: endpoint.cwd ?? homedir(),
        env: { ...minimalEnvironment(path), ...endpoint.environment },
        // A process group of its own, so that one signal reaches all that it starts.
        detached: !IS_WINDOWS,
        windowsHide: true,
      }),
    );
  } catch (error) {
    throw notStarted(endpoint, error as Error);
  }
}

function notStarted(endpoint: StdioEndpoint, { code }: NodeJS.ErrnoException): UpstreamFailure {
  return new UpstreamFailure('not_started', startFault(endpoint, code), { unsent: true });
}

function startFault({ command, cwd = homedir() }: StdioEndpoint, code?: string): string {
  if (!existsSync(cwd)) return `The working folder ${cwd} does not exist. Create or change it.`;
  if (!existsSync(command)) return `${command} was not found. Install it, or correct the path.`;
  if (code === 'ENOENT') return `The interpreter of ${command} was not found. Install it.`;
  if (code === 'EACCES') return `${command} is not executable. Check its permissions.`;
  return `${command} could not be started (${code}). Check its arguments and settings.`;
}
