import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { readBody, refuse, writeHead } from '#electron/http/exchange.ts';
import { KEEP_ALIVE_MS } from '#electron/http/wire.ts';
import type { RpcError } from '#shared/contract/calls.ts';
import { HTTP_STATUS, Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { decodeText } from '#shared/text.ts';
import { OK } from './device-tools.ts';
import { versionError } from './eras.ts';
import type { HttpSessions } from './http-sessions.ts';
import type { Outlet, Session } from './session.ts';
import { errorText, isId, type Message, NOT_JSON, parseMessage, RPC } from './wire.ts';
import { TOO_LARGE, versionOf } from './wire.ts';

const SESSION_HEADER = 'mcp-session-id';
const BODY_LIMIT = {
  bytes: LIMITS.mcpMessageBytes,
  refusal: () => new Refusal('too_large', TOO_LARGE.message),
};

function sendJson(response: ServerResponse, status: number, body: string): void {
  writeHead(response, { status, body }).end(body);
}

function startEvents(response: ServerResponse): void {
  if (response.headersSent) return;
  response.writeHead(OK, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
}

function sendEvent(response: ServerResponse, text: string): void {
  if (response.writableEnded) return;
  startEvents(response);
  response.write(`event: message\ndata: ${text}\n\n`);
}

/** Clients give up on a response that stays silent, as one does that waits for an approval. */
function keepAlive(response: ServerResponse): void {
  const timer = setInterval(() => {
    if (response.writableEnded) return;
    startEvents(response);
    response.write(': waiting\n\n');
  }, KEEP_ALIVE_MS);
  response.once('close', () => clearInterval(timer));
}

/** Answers with plain JSON, unless something has to be sent before the answer. */
function outletOf(response: ServerResponse, { id }: Message): Outlet {
  return {
    notify: (text) => sendEvent(response, text),
    answer(text: string | null): void {
      if (text !== null && !response.headersSent) {
        return sendJson(response, isId(id) ? OK : HTTP_STATUS.invalid, text);
      }
      if (text !== null) sendEvent(response, text);
      else if (!response.headersSent) response.writeHead(202);
      response.end();
    },
  };
}

/** From 2026 on, headers repeat the body for proxies to act on, so the two must agree. */
function headerError({ headers }: IncomingMessage, message: Message): RpcError | undefined {
  const version = versionOf(message);
  if (version === undefined || message.id === undefined) return undefined;
  const expected = {
    'mcp-protocol-version': version,
    'mcp-method': message.method,
    ...(message.method === 'tools/call' && { 'mcp-name': message.params?.name }),
  };
  const [wrong] = Object.entries(expected).find(([name, value]) => headers[name] !== value) ?? [];
  if (!wrong) return undefined;
  return { code: RPC.headerMismatch, message: `The header ${wrong} must agree with the body.` };
}

function post(session: Session, response: ServerResponse, body: Buffer): void {
  const message = parseMessage(decodeText(body));
  if (!message) return sendJson(response, HTTP_STATUS.invalid, errorText(null, NOT_JSON));
  const fault = versionError(message) ?? headerError(response.req, message);
  if (fault) return sendJson(response, HTTP_STATUS.invalid, errorText(message.id ?? null, fault));

  if (message.method === 'initialize') response.setHeader(SESSION_HEADER, randomUUID());
  const request = session.receive(message, outletOf(response, message));
  if (!request) return;
  keepAlive(response);
  // Nothing is resumed, so a call whose answer can reach nobody is cancelled.
  response.once('close', () => response.writableEnded || request.abort());
}

/** The stream on which a 2025 client hears of changes. */
function listen(session: Session, response: ServerResponse): void {
  startEvents(response);
  response.flushHeaders();
  keepAlive(response);
  response.once('close', session.watch.subscribe({ send: (text) => sendEvent(response, text) }));
}

/** Serves Streamable HTTP. */
export async function serveHttp(
  sessions: HttpSessions,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  let session: Session;
  try {
    session = await sessions.join(request, response, String(request.headers[SESSION_HEADER] ?? ''));
  } catch (error) {
    if (!(error instanceof Refusal)) return void response.destroy();
    if (error.code === 'unauthenticated') response.setHeader('www-authenticate', 'Bearer');
    return refuse(response, error);
  }
  switch (request.method) {
    case 'POST':
      return readBody(response, (body) => post(session, response, body), BODY_LIMIT);
    case 'GET':
      return listen(session, response);
    case 'DELETE':
      response.writeHead(204).end();
      return session.end();
    default:
      response.writeHead(405, { allow: 'GET, POST, DELETE' }).end();
  }
}
