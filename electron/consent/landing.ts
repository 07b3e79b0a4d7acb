import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { listen, type Listener } from '#electron/http/listen.ts';
import { Refusal } from '#shared/errors.ts';

export const CALLBACK_PATH = '/callback';

const ADDRESS = '127.0.0.1';
/** Fixed, because providers want the redirect address registered beforehand. */
const DEFAULT_PORT = 8788;

export interface Landing extends Listener {
  redirectUri: string;
}

export function callbackPort(): number {
  return Number(process.env.BRAINCAT_CALLBACK_PORT || DEFAULT_PORT);
}

export function loopbackRedirect(port: number): string {
  return `http://${ADDRESS}:${port}${CALLBACK_PATH}`;
}

/** Listens for redirects on loopback. Port 0 picks one. */
export async function openLanding(port: number, receive: RequestListener): Promise<Landing> {
  const server = createServer(receive);
  const listener = await listen(server, { host: ADDRESS, port }).catch(() => {
    throw new Refusal(
      'conflict',
      `Port ${port}, where the browser returns to, is in use or not allowed. Free it, or name another in BRAINCAT_CALLBACK_PORT.`,
    );
  });
  return { ...listener, redirectUri: loopbackRedirect((server.address() as AddressInfo).port) };
}
