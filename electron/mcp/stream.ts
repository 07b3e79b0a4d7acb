import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { bearerOf, pathOf, queryOf } from '#electron/http/exchange.ts';
import { hangUp, head, refuseUpgrade } from '#electron/http/upgrade.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { lineReader, writeBatched } from './lines.ts';
import type { Outlet, Session } from './session.ts';
import type { Admission, Sessions } from './sessions.ts';
import { errorText, LIST_STAMP, MCP_PATH, NOT_JSON, NOTICE_HEADER } from './wire.ts';
import { parseMessage, TOO_LARGE, UPGRADE } from './wire.ts';

function converse(session: Session, socket: Duplex): void {
  function send(text: string): void {
    writeBatched(socket, `${text}\n`);
    // A host that does not read its answers gets no more work done.
    if (socket.writableNeedDrain) socket.pause();
  }
  const outlet: Outlet = { notify: send, answer: (text) => text === null || send(text) };
  const subscriber = { send };

  function receive(line: Buffer): void {
    if (session.ended.aborted) return;
    const message = parseMessage(line.toString());
    if (!message) return send(errorText(null, NOT_JSON));
    if (message.method === 'notifications/initialized') session.watch.subscribe(subscriber);
    session.receive(message, outlet);
  }

  const read = lineReader(receive, {
    bytes: LIMITS.mcpMessageBytes,
    onOverlong: (id) => send(errorText(id, TOO_LARGE)),
  });
  session.ended.addEventListener('abort', () => hangUp(socket));
  socket.on('data', read).on('drain', () => socket.resume());
  socket.on('end', () => session.end()).on('close', () => session.end());
}

function admit(sessions: Sessions, request: IncomingMessage): Promise<Admission> {
  if (pathOf(request) !== MCP_PATH || request.headers.upgrade !== UPGRADE) {
    const message = `The only upgrade is to ${UPGRADE}, at ${MCP_PATH}.`;
    return Promise.reject(new Refusal('not_found', message));
  }
  const known = request.headers[LIST_STAMP]?.toString().replace(/[^\w-]/g, '');
  return sessions.open(bearerOf(request), queryOf(request), known);
}

/** Serves MCP on an upgraded connection, one message a line, for as long as it lasts. */
export async function serveStream(
  sessions: Sessions,
  request: IncomingMessage,
  socket: Duplex,
  early: Buffer,
): Promise<void> {
  // 'close' follows every error.
  socket.on('error', () => {});
  try {
    const { session, notice } = await admit(sessions, request);
    const headers = {
      connection: 'upgrade',
      upgrade: UPGRADE,
      [LIST_STAMP]: session.watch.stamp,
      ...(notice && { [NOTICE_HEADER]: encodeURIComponent(notice.toWellFormed()) }),
    };
    socket.write(head(101, headers));
    if (early.length > 0) socket.unshift(early);
    converse(session, socket);
  } catch (error) {
    if (!(error instanceof Refusal)) return void socket.destroy();
    refuseUpgrade(socket, error);
  }
}
