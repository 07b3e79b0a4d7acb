import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Send } from '#shared/client.ts';
import type { Service } from '../service.ts';

/**
 * Carries the window's requests to the service, and does for it what a cookie does for a browser:
 * the session token is added and kept here, and the page gets only the reply's body.
 */
export function windowSession(service: Pick<Service, 'dispatch'>, home: string): Send {
  const file = join(home, 'window-session');
  let token = recall(file);

  return async (method, input) => {
    const sent = token;
    const { body, session } = await service.dispatch({ via: 'window', token: sent }, method, input);
    // A late reply about an earlier session must not end the one that has replaced it.
    if (session || (session === null && token === sent)) {
      token = session;
      remember(file, token);
    }
    return body;
  };
}

function recall(file: string): string | null {
  try {
    return readFileSync(file, 'utf8') || null;
  } catch {
    return null;
  }
}

function remember(file: string, token: string | null): void {
  try {
    // Always a new file, since `mode` does not apply to one that exists.
    rmSync(file, { force: true });
    if (token) writeFileSync(file, token, { mode: 0o600, flag: 'wx' });
  } catch {
    // The session still works. It only will not outlast a restart.
  }
}
