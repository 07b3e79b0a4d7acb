import type { DesktopBridge } from '#shared/bridge.ts';
import { createClient } from '#shared/client.ts';
import { type ErrorCode, Refusal } from '#shared/errors.ts';

/** Undefined in a browser. */
export const desktop = (window as { braincat?: DesktopBridge }).braincat;

/** The service's address in team mode, which is the only way that this page comes over TLS. */
export const teamUrl = location.protocol === 'https:' ? location.origin : null;

async function post(method: string, input: unknown): Promise<string> {
  try {
    const response = await fetch(`/v1/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(input),
    });
    // While the service is down, a team's proxy answers with a page of its own.
    if (!response.headers.get('content-type')?.includes('json')) throw new Error('Not JSON.');
    return await response.text();
  } catch {
    throw new Refusal(
      'unreachable',
      'The service does not answer. Check that "braincat serve" is still running.',
    );
  }
}

export const send = createClient((method, input) =>
  desktop ? desktop.call(method, input) : post(method, input),
);

export function isRefusal(error: unknown, ...codes: ErrorCode[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}
