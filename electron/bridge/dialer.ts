import { request } from 'node:http';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { findRunning } from '#electron/folder/announcement.ts';
import { LIST_STAMP, MCP_PATH, NOTICE_HEADER, UPGRADE } from '#electron/mcp/wire.ts';
import { type ErrorBody, Refusal } from '#shared/errors.ts';
import { startService } from './autostart.ts';

const ATTEMPTS = 5;
const RETRY_MS = 100;

/** A stream of MCP messages to a service, one a line. */
export interface Line {
  stream: Duplex;
  stamp: string | undefined;
  /** Why the session has no tools for now. */
  notice: string | undefined;
}

/**
 * How the bridge reaches a service. It rejects with a `Refusal`, whose code is `unreachable` if
 * trying again may help. Without `mayStart` it only looks for one that is running.
 */
export type Dial = (options: { mayStart: boolean; stamp: string | undefined }) => Promise<Line>;

const notRunning = (): Refusal =>
  new Refusal('unreachable', 'The service is not running. Open the app, or run "braincat serve".');

function refusalIn(body: string): Refusal {
  const { code, message } = (JSON.parse(body) as ErrorBody).error;
  return new Refusal(code, message);
}

function upgrade(socketPath: string, path: string, headers: Record<string, string>): Promise<Line> {
  return new Promise((resolve, reject) => {
    request({ socketPath, path, agent: false, headers })
      .on('upgrade', (response, stream, early) => {
        const { [LIST_STAMP]: stamp, [NOTICE_HEADER]: notice } = response.headers;
        if (early.length > 0) stream.unshift(early);
        resolve({
          stream,
          stamp: stamp?.toString(),
          notice: notice && decodeURIComponent(String(notice)),
        });
      })
      .on(
        'response',
        (response) => void text(response).then(refusalIn).catch(notRunning).then(reject),
      )
      .on('error', () => reject(notRunning()))
      .end();
  });
}

/** Dials whoever owns the data folder, over its socket. */
export function localDialer(home: string, token: string, query: URLSearchParams): Dial {
  const path = `${MCP_PATH}?${query.toString()}`;
  const headers = { authorization: `Bearer ${token}`, connection: 'upgrade', upgrade: UPGRADE };

  return async ({ mayStart, stamp }) => {
    for (let attempt = 1; ; attempt += 1) {
      const running = (await findRunning(home)) ?? (mayStart ? await startService(home) : null);
      if (!running) throw notRunning();
      try {
        return await upgrade(running.socket, path, {
          ...headers,
          ...(stamp && { [LIST_STAMP]: stamp }),
        });
      } catch (error) {
        // The service that was found may be the one that is just giving way.
        if ((error as Refusal).code !== 'unreachable' || attempt === ATTEMPTS) throw error;
        await sleep(RETRY_MS);
      }
    }
  };
}
