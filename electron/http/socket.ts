import { chmodSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import type { Credentials, Dispatch } from '#electron/dispatch/types.ts';
import type { McpEndpoint } from '#electron/mcp/endpoint.ts';
import { MCP_PATH } from '#electron/mcp/wire.ts';
import { answerMethod, bearerOf, pathOf } from './exchange.ts';
import { listen, type Listener } from './listen.ts';
import { ACT_AS_HEADER } from './wire.ts';

function credentialsOf(request: IncomingMessage): Credentials {
  const token = bearerOf(request);
  const as = request.headers[ACT_AS_HEADER];
  return { via: 'socket', token, as: typeof as === 'string' ? unescape(as) : undefined };
}

/** The caller holds the folder's lock, so whatever is at `path` was left by a crash. */
export async function listenOnSocket(
  dispatch: Dispatch,
  path: string,
  mcp?: McpEndpoint,
): Promise<Listener> {
  const isFile = process.platform !== 'win32';
  const server = createServer((request, response) => {
    if (mcp && pathOf(request) === MCP_PATH) return mcp.onRequest(request, response);
    answerMethod(request, response, (method, input, channel) =>
      dispatch(credentialsOf(request), method, input, channel),
    );
  });
  if (mcp) server.on('upgrade', mcp.onUpgrade);
  if (isFile) rmSync(path, { force: true });
  const listener = await listen(server, { path });
  if (isFile) chmodSync(path, 0o600);
  return listener;
}
