import { appendFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Log {
  /** Records a fault that nobody expected. */
  failure(during: string, error: unknown): void;
}

export const LOG_FILE = 'service.log';

/** An error's message can quote its input, a secret included, so only its origin is kept. */
function originOf(error: unknown): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const { stack = '', message } = error;
  const start = stack.indexOf(message);
  const frames = start === -1 ? '' : stack.slice(start + message.length);
  return {
    name: error.name,
    code: (error as NodeJS.ErrnoException).code,
    frames: frames.match(/(?<=^\s+at ).+/gm),
  };
}

/** With no data folder there is no log. */
export function createLog(home: string | null): Log {
  return {
    failure(during: string, error: unknown): void {
      if (home === null) return;
      const line = JSON.stringify({ at: new Date().toISOString(), during, ...originOf(error) });
      try {
        // At once, since a command may exit as soon as it has pointed its user here.
        appendFileSync(join(home, LOG_FILE), `${line}\n`, { mode: 0o600 });
      } catch {
        // Where the log cannot be written, there is nowhere left to say so.
      }
    },
  };
}
