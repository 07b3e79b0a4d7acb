import { once } from 'node:events';
import type { ClientRequest, IncomingMessage, RequestOptions } from 'node:http';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { getCACertificates } from 'node:tls';
import { createClient, type Client } from '#shared/client.ts';
import { Refusal } from '#shared/errors.ts';
import { KEEP_ALIVE_MS, METHOD_PREFIX } from './wire.ts';

/** A service that is alive is never silent for this long. */
export const SILENCE_MS = 6 * KEEP_ALIVE_MS;

let trusted: string[] | undefined;

/** Node follows no redirect, so what is sent goes to this origin and nowhere else. */
export function requestRemote(origin: string, options: RequestOptions): ClientRequest {
  // The default ones include NODE_EXTRA_CA_CERTS.
  trusted ??= [...getCACertificates('default'), ...getCACertificates('system')];
  const sent = request(origin, { ...options, ca: trusted, agent: false, timeout: SILENCE_MS });
  return sent.on('timeout', () => sent.destroy());
}

export function explainFailure(origin: string, error: NodeJS.ErrnoException): Refusal {
  const { code = 'no answer' } = error;
  return new Refusal(
    'unreachable',
    /CERT|SIGNATURE/.test(code)
      ? `The certificate of ${origin} is not trusted (${code}). If your team has its own CA, add it to the system's, or name its file in NODE_EXTRA_CA_CERTS.`
      : `${origin} cannot be reached (${code}). Check the address and your network.`,
  );
}

/** The body of a reply from the service. What the proxy says in its place is refused. */
export async function readReply(origin: string, response: IncomingMessage): Promise<string> {
  const { statusCode = 0, headers } = response;
  if (headers['content-type']?.startsWith('application/json') && !headers.location) {
    return text(response);
  }
  response.destroy();
  if (headers.location) {
    throw new Refusal(
      'invalid',
      `${origin} answered with a redirect, which is never followed. Give --url the service's public address itself.`,
    );
  }
  throw new Refusal(
    'unreachable',
    `${origin} answered with status ${statusCode}, and not as Brain Catalogue. Check the address, and that the service behind it is running.`,
  );
}

/** Calls a team's service as a program that has no token yet. */
export function remoteClient(origin: string): Client {
  return createClient(async (method, input) => {
    const headers = { 'content-type': 'application/json' };
    const sent = requestRemote(origin, { method: 'POST', path: METHOD_PREFIX + method, headers });
    // Once the reply has begun, reading it reports any failure.
    sent.on('error', () => {}).end(JSON.stringify(input));
    try {
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return await readReply(origin, response);
    } catch (error) {
      throw error instanceof Refusal ? error : explainFailure(origin, error as Error);
    }
  });
}
