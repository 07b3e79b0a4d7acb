import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { UpstreamFailure } from './failure.ts';

const SHELL_TIMEOUT_MS = 5000;
const MARKER = '_BRAINCAT_PATH_';
const BETWEEN_MARKERS = new RegExp(`${MARKER}\\n(.*)\\n${MARKER}`);

/** The login shell's PATH, which a desktop launch does not inherit, and then this process's own. */
export async function readLoginPath(): Promise<string> {
  const login = process.platform === 'win32' ? '' : await askShell(process.env.SHELL ?? '/bin/sh');
  const folders = [login, process.env.PATH ?? ''].flatMap((path) => path.split(delimiter));
  return [...new Set(folders.filter((folder) => isAbsolute(folder)))].join(delimiter);
}

function askShell(shell: string): Promise<string> {
  return new Promise((done) => {
    // Detached, or an interactive shell would take the terminal from the CLI.
    const child = spawn(shell, ['-ilc', `echo ${MARKER}; printenv PATH; echo ${MARKER}`], {
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let output = '';
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      finish();
    }, SHELL_TIMEOUT_MS);

    function finish(): void {
      clearTimeout(timer);
      child.stdout.destroy();
      done(BETWEEN_MARKERS.exec(output)?.[1] ?? '');
    }

    child.on('error', finish).on('close', finish);
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-65_536);
      // What a start-up file leaves in the background may hold the pipe open.
      if (BETWEEN_MARKERS.test(output)) finish();
    });
  });
}

export async function findCommand(command: string, path: string, cwd = homedir()): Promise<string> {
  const { default: which } = await import('which');
  const isPath = /[\\/]/.test(command);
  const wanted = isPath ? resolve(cwd, command.replace(/^~(?=[\\/])/, homedir)) : command;
  const found = await which(wanted, { path, nothrow: true });
  if (found) return resolve(found);
  const message = isPath
    ? `${wanted} was not found, or is not executable. Check the path.`
    : `"${command}" was not found on PATH. Install it, or give its full path.`;
  throw new UpstreamFailure('not_started', message, { unsent: true });
}
