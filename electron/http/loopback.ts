import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { Dispatch } from '#electron/dispatch/types.ts';
import type { McpEndpoint } from '#electron/mcp/endpoint.ts';
import { MCP_PATH } from '#electron/mcp/wire.ts';
import { Refusal } from '#shared/errors.ts';
import { answerMethod, pathOf, refuse } from './exchange.ts';
import { listen, type Listener } from './listen.ts';
import { BUILT_RENDERER, servePage } from './pages.ts';
import { METHOD_PREFIX } from './wire.ts';

const ADDRESS = '127.0.0.1';
/** Longer than any session: the service decides when one ends. */
const COOKIE_SECONDS = 30 * 24 * 60 * 60;

interface LoopbackOptions {
  dispatch: Dispatch;
  port: number;
  /** Goes into the cookie's name, since a browser shares cookies between ports. */
  installation: string;
  renderer?: string;
  mcp?: McpEndpoint;
}

function sessionCookie(name: string, token: string | null): string {
  return stringifySetCookie({
    name,
    value: token ?? '',
    maxAge: token === null ? 0 : COOKIE_SECONDS,
    path: METHOD_PREFIX,
    httpOnly: true,
    sameSite: 'strict',
  });
}

/** Keeps out other web pages, whether they aim at this address or rebind their own name to it. */
function refusalOfStranger({ headers, method }: IncomingMessage, hosts: string[]): Refusal | null {
  if (!hosts.includes(headers.host ?? '')) {
    return new Refusal('forbidden', `This service answers only at http://${hosts[0]}.`);
  }
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) {
    return new Refusal('forbidden', 'Requests from other sites are refused.');
  }
  // Another site can send this type only after a preflight, which is never granted.
  if (method === 'POST' && !/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '')) {
    return new Refusal('invalid', 'Send the body with "Content-Type: application/json".');
  }
  return null;
}

function explainPort(error: NodeJS.ErrnoException, port: number): Error {
  const remedy = 'Choose another with --port, or let --port 0 pick one.';
  if (error.code === 'EADDRINUSE') {
    return new Refusal('conflict', `Port ${port} is in use. ${remedy}`);
  }
  if (error.code === 'EACCES') {
    return new Refusal('forbidden', `This OS user may not listen on port ${port}. ${remedy}`);
  }
  return error;
}

/** Serves the app to a browser, where only a session's cookie counts, and `/mcp` to devices. */
export async function listenOnLoopback(
  options: LoopbackOptions,
): Promise<Listener & { url: string }> {
  const { dispatch, installation, mcp, renderer = BUILT_RENDERER } = options;
  const cookieName = `braincat-${installation}`;
  const server = createServer();
  const listener = await listen(server, { host: ADDRESS, port: options.port }).catch(
    (error: Error) => Promise.reject(explainPort(error, options.port)),
  );
  const { port } = server.address() as AddressInfo;
  const hosts = [ADDRESS, 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);

  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    const refusal = refusalOfStranger(request, hosts);
    if (refusal) return refuse(response, refusal);

    const path = pathOf(request);
    if (mcp && path === MCP_PATH) return mcp.onRequest(request, response);
    const isReading = request.method === 'GET' || request.method === 'HEAD';
    if (isReading && !path.startsWith(METHOD_PREFIX)) {
      return void servePage(response, renderer, path);
    }
    answerMethod(request, response, async (method, input, channel) => {
      const token = parseCookie(request.headers.cookie ?? '')[cookieName] ?? null;
      const reply = await dispatch({ via: 'browser', token }, method, input, channel);
      if (reply.session !== undefined) {
        response.setHeader('set-cookie', sessionCookie(cookieName, reply.session));
      }
      return reply;
    });
  });
  return { ...listener, url: `http://${hosts[0]}` };
}
