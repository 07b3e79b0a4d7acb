import type { Fetch } from '#electron/upstream/network.ts';
import { Refusal } from '#shared/errors.ts';

/** A service that speaks JSON. */
export interface Peer {
  /** What a message calls it. */
  label: string;
  url: string;
  fetch: Fetch;
  signal: AbortSignal;
}

export interface Answer {
  status: number;
  headers: Headers;
  /** Undefined if it is not JSON. */
  body: unknown;
}

export function peerFault({ label, url }: Peer, what: string): Refusal {
  return new Refusal('unreachable', `${label} at ${new URL(url).host} ${what}`);
}

export async function ask(
  peer: Peer,
  path: string,
  timeoutMs: number,
  init: RequestInit = {},
): Promise<Answer> {
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([peer.signal, timeout]);
  try {
    const response = await peer.fetch(`${peer.url}${path}`, { ...init, signal });
    const body: unknown = await response.json().catch((error: unknown) => {
      if (!(error instanceof SyntaxError)) throw error;
    });
    return { status: response.status, headers: response.headers, body };
  } catch (error) {
    if (peer.signal.aborted) throw peerFault(peer, 'was still being read. Try again.');
    if (timeout.aborted) throw peerFault(peer, 'did not answer in time. Try again later.');
    const cause = error instanceof Refusal ? error.message : 'Try again later.';
    throw peerFault(peer, `could not be reached. ${cause}`);
  }
}
