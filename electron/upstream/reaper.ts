import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

/**
 * Each line lists the live process groups. The pipe closes when the service ends, however it ends,
 * and the groups of the last line are then killed.
 */
const SCRIPT = `
trap '' HUP INT TERM
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
for group in $groups; do kill -s TERM -- "-$group"; done
sleep 1
for group in $groups; do kill -s KILL -- "-$group"; done
`;

/** Sees to it that no program outlives the service. It runs only while there are programs. */
export class Reaper {
  readonly #groups = new Set<number>();
  #pipe: Writable | undefined;

  /** Starts a program with the reaper already listening, and watches its process group. */
  watch<Child extends { pid?: number }>(start: () => Child): Child {
    // On Windows, Node puts children in a job object that ends with it.
    if (process.platform === 'win32') return start();
    this.#pipe ??= this.#start();
    try {
      const child = start();
      if (child.pid !== undefined) this.#groups.add(child.pid);
      return child;
    } finally {
      this.#report();
    }
  }

  forget(group: number): void {
    if (this.#groups.delete(group)) this.#report();
  }

  #report(): void {
    this.#pipe?.write(`${[...this.#groups].join(' ')}\n`);
    if (this.#groups.size > 0) return;
    this.#pipe?.end();
    this.#pipe = undefined;
  }

  #start(): Writable | undefined {
    const shell = spawn('/bin/sh', ['-c', SCRIPT, 'braincat-reaper'], {
      cwd: '/',
      env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    shell.on('error', () => {});
    if (shell.pid === undefined) return undefined;
    shell.stdin.on('error', () => {});
    shell.on('exit', (_code, signal) => {
      if (this.#pipe !== shell.stdin) return;
      this.#pipe = signal ? this.#start() : undefined;
      this.#report();
    });
    return shell.stdin;
  }
}
