import { type ClientRequest, type IncomingMessage, request, type RequestOptions } from 'node:http';
import type { Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { findRunning } from '#electron/folder/announcement.ts';
import { NotListening } from '#electron/http/wire.ts';
import { LIST_STAMP, MCP_PATH, NOTICE_HEADER, UPGRADE } from '#electron/mcp/wire.ts';
import { type ErrorBody, Refusal } from '#shared/errors.ts';
import { startService } from './autostart.ts';

const ATTEMPTS = 5;
const RETRY_MS = 100;

/** A stream of MCP messages to a service, one a line. */
export interface Line {
  stream: Socket;
  stamp: string | undefined;
  /** Why the session has no tools for now. */
  notice: string | undefined;
}

/**
 * How the bridge reaches a service. It rejects with a `Refusal`, whose code is `unreachable` if
 * trying again may help. Without `mayStart` it only looks for one that is running.
 */
export type Dial = (options: { mayStart: boolean; stamp: string | undefined }) => Promise<Line>;

export function upgradeOptions(
  token: string,
  query: URLSearchParams,
  stamp: string | undefined,
): RequestOptions {
  return {
    path: `${MCP_PATH}?${query.toString()}`,
    headers: {
      authorization: `Bearer ${token}`,
      connection: 'upgrade',
      upgrade: UPGRADE,
      ...(stamp && { [LIST_STAMP]: stamp }),
    },
  };
}

function refusalIn(body: string): Refusal {
  const { code, message } = (JSON.parse(body) as ErrorBody).error;
  return new Refusal(code, message);
}

/** Rejects with the service's `Refusal`, or with whatever else went wrong. */
export function upgrade(
  sent: ClientRequest,
  read: (response: IncomingMessage) => Promise<string> = text,
): Promise<Line> {
  return new Promise((resolve, reject) => {
    sent
      .on('upgrade', (response, stream, early) => {
        const { [LIST_STAMP]: stamp, [NOTICE_HEADER]: notice } = response.headers;
        if (early.length > 0) stream.unshift(early);
        resolve({ stream, stamp: stamp?.toString(), notice: notice && unescape(String(notice)) });
      })
      .on('response', (response) => void read(response).then(refusalIn).then(reject, reject))
      .on('error', reject)
      .end();
  });
}

/** Dials whoever owns the data folder, over its socket. */
export function localDialer(home: string, token: string, query: URLSearchParams): Dial {
  return async ({ mayStart, stamp }) => {
    const options = upgradeOptions(token, query, stamp);
    for (let attempt = 1; ; attempt += 1) {
      const running = (await findRunning(home)) ?? (mayStart ? await startService(home) : null);
      if (!running) throw new NotListening();
      try {
        return await upgrade(request({ ...options, socketPath: running.socket, agent: false }));
      } catch (error) {
        const refusal = error instanceof Refusal ? error : new NotListening();
        // The service that was found may be the one that is just giving way.
        if (refusal.code !== 'unreachable' || attempt === ATTEMPTS) throw refusal;
        await sleep(RETRY_MS);
      }
    }
  };
}
