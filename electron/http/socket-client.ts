import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Send } from '#shared/client.ts';
import { Refusal } from '#shared/errors.ts';
import { ACT_AS_HEADER, METHOD_PREFIX, NotListening } from './wire.ts';

/** Sends requests to a running service, with a device's token or the operator's. */
export function sendOverSocket(socket: string, token: string | null, as?: string): Send {
  const headers = {
    'content-type': 'application/json',
    // Else the service may hang up while a large body's last write is pending, which fails it.
    connection: 'keep-alive',
    ...(token !== null && { authorization: `Bearer ${token}` }),
    ...(as !== undefined && { [ACT_AS_HEADER]: encodeURIComponent(as) }),
  };
  return async (method: string, input: unknown): Promise<string> => {
    const path = METHOD_PREFIX + method;
    // A connection of its own: on a reused one, a failure leaves open whether anything was sent.
    const sent = request({ socketPath: socket, method: 'POST', path, headers, agent: false });
    // Once the reply has begun, reading it reports any failure.
    sent.on('error', () => {}).end(JSON.stringify(input));
    try {
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return await text(response);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).syscall === 'connect') throw new NotListening();
      throw new Refusal(
        'unreachable',
        'The service stopped before it answered. Check whether the change was made, then try again.',
      );
    }
  };
}
