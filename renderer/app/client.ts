import type { DesktopBridge } from '#shared/bridge.ts';
import { createClient } from '#shared/client.ts';
import { type ErrorCode, Refusal } from '#shared/errors.ts';

/** Undefined in a browser. */
export const desktop = (window as { braincat?: DesktopBridge }).braincat;

async function post(method: string, input: unknown): Promise<string> {
  try {
    const response = await fetch(`/v1/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(input),
    });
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
