import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished } from 'node:stream';
import { refusalReply } from '#electron/dispatch/reply.ts';
import type { Channel, Reply } from '#electron/dispatch/types.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { decodeText } from '#shared/text.ts';
import { KEEP_ALIVE_MS, METHOD_PREFIX, requestTooLarge } from './wire.ts';

/** `dispatch`, with the request's credentials filled in. */
type Call = (method: string, input: unknown, channel: Channel) => Promise<Reply>;

interface BodyLimit {
  bytes: number;
  refusal: () => Refusal;
}

export function pathOf({ url = '/' }: IncomingMessage): string {
  const query = url.indexOf('?');
  return query < 0 ? url : url.slice(0, query);
}

export function queryOf(request: IncomingMessage): string {
  return request.url?.slice(pathOf(request).length + 1) ?? '';
}

export function bearerOf({ headers }: IncomingMessage): string | null {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? null;
}

const JSON_HEADERS = {
  'content-type': 'application/json; charset=utf-8',
  'cache-control': 'no-store',
};

export function writeHead(response: ServerResponse, { status, body }: Reply): ServerResponse {
  return response.writeHead(status, { ...JSON_HEADERS, 'content-length': Buffer.byteLength(body) });
}

/** Answers at once, but hangs up only after the body: a sender that is cut off reads no answer. */
export function refuse(response: ServerResponse, refusal: Refusal): void {
  const reply = refusalReply(refusal);
  writeHead(response, reply).write(reply.body);
  if (response.req.readableEnded) response.end();
  else response.req.once('end', () => response.end()).resume();
}

export function readBody(
  response: ServerResponse,
  onBody: (body: Buffer) => void,
  limit: BodyLimit = { bytes: LIMITS.requestBytes, refusal: requestTooLarge },
): void {
  const request = response.req;
  if (Number(request.headers['content-length']) > limit.bytes) {
    return refuse(response, limit.refusal());
  }
  const chunks: Buffer[] = [];
  let size = 0;
  const finish = (): void => onBody(Buffer.concat(chunks, size));
  const collect = (chunk: Buffer): void => {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= limit.bytes) return;
    request.off('data', collect).off('end', finish);
    refuse(response, limit.refusal());
  };
  request.on('data', collect).on('end', finish);
}

/** Aborts when the sender hangs up before its answer. */
function hangUpOf(response: ServerResponse): AbortSignal {
  const hangUp = new AbortController();
  response.once('close', () => {
    if (!response.writableEnded) hangUp.abort();
  });
  return hangUp.signal;
}

/** Sends the space that JSON may begin with. The status goes first, so it is 200 whatever follows. */
export function padWhileWaiting(response: ServerResponse): void {
  const timer = setInterval(() => {
    if (response.writableEnded) return;
    if (!response.headersSent) response.writeHead(200, JSON_HEADERS);
    response.write(' ');
  }, KEEP_ALIVE_MS);
  finished(response, () => clearInterval(timer));
}

/** Answers `POST /v1/<method>`, and says what is wrong with any other request. */
export function answerMethod(
  request: IncomingMessage,
  response: ServerResponse,
  call: Call,
  limit?: BodyLimit,
): void {
  const path = pathOf(request);
  if (!path.startsWith(METHOD_PREFIX)) {
    return refuse(response, new Refusal('not_found', 'No such route. Use POST /v1/<method>.'));
  }
  if (request.method !== 'POST') {
    response.setHeader('allow', 'POST');
    return refuse(response, new Refusal('invalid', `Use POST, not ${request.method}.`));
  }
  readBody(
    response,
    (body) => {
      let input: unknown;
      try {
        input = body.length === 0 ? {} : JSON.parse(decodeText(body));
      } catch {
        // The parser's own message quotes the body, which may hold a secret.
        return refuse(response, new Refusal('invalid', 'The body is not valid JSON.'));
      }
      void call(path.slice(METHOD_PREFIX.length), input, { signal: hangUpOf(response) }).then(
        (reply) => (response.headersSent ? response : writeHead(response, reply)).end(reply.body),
      );
    },
    limit,
  );
}
