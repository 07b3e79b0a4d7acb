import { chmodSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import type { Credentials, Dispatch } from '#electron/dispatch/types.ts';
import { answerMethod } from './exchange.ts';
import { listen, type Listener } from './listen.ts';
import { ACT_AS_HEADER } from './wire.ts';

function credentialsOf({ headers }: IncomingMessage): Credentials {
  const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? null;
  const as = headers[ACT_AS_HEADER];
  return { via: 'socket', token, as: typeof as === 'string' ? unescape(as) : undefined };
}

/** The caller holds the folder's lock, so whatever is at `path` was left by a crash. */
export async function listenOnSocket(dispatch: Dispatch, path: string): Promise<Listener> {
  const isFile = process.platform !== 'win32';
  const server = createServer((request, response) =>
    answerMethod(request, response, (method, input) =>
      dispatch(credentialsOf(request), method, input),
    ),
  );
  if (isFile) rmSync(path, { force: true });
  const listener = await listen(server, { path });
  if (isFile) chmodSync(path, 0o600);
  return listener;
}
