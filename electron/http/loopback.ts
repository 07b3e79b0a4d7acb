import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { CALLBACK_PATH } from '#electron/consent/landing.ts';
import type { Dispatch } from '#electron/dispatch/types.ts';
import type { McpEndpoint } from '#electron/mcp/endpoint.ts';
import { MCP_PATH } from '#electron/mcp/wire.ts';
import { Refusal } from '#shared/errors.ts';
import { answerMethod, pathOf, refuse } from './exchange.ts';
import { listen, type Listener } from './listen.ts';
import { BUILT_RENDERER, servePage } from './pages.ts';
import { answerPublicMethod } from './public.ts';
import { keepSession, sessionOf } from './session-cookie.ts';
import { refuseUpgrade } from './upgrade.ts';
import { KEEP_ALIVE_MS, METHOD_PREFIX } from './wire.ts';

const ADDRESS = '127.0.0.1';

interface LoopbackOptions {
  dispatch: Dispatch;
  port: number;
  /** Goes into the cookie's name, since a browser shares cookies between ports. */
  installation: string;
  renderer?: string;
  mcp?: McpEndpoint;
  /** Answers for this origin alone, as the back end of its TLS proxy. */
  team?: { publicUrl: string; onCallback: RequestListener };
}

/** Keeps out other web pages, whether they aim at this address or rebind their own name to it. */
function refusalOfStranger({ headers, method }: IncomingMessage, sites: URL[]): Refusal | null {
  const site = sites.find(({ host }) => host === headers.host?.toLowerCase());
  if (!site) {
    return new Refusal('forbidden', `This service answers only at ${sites[0]?.origin}.`);
  }
  if (headers.origin !== undefined && headers.origin !== site.origin) {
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
  const { dispatch, installation, mcp, team, renderer = BUILT_RENDERER } = options;
  const cookie = { name: `braincat-${installation}`, path: METHOD_PREFIX, secure: false };
  const server = createServer();
  const listener = await listen(server, { host: ADDRESS, port: options.port }).catch(
    (error: Error) => Promise.reject(explainPort(error, options.port)),
  );
  const { port } = server.address() as AddressInfo;
  const url = new URL(`http://${ADDRESS}:${port}`).origin;
  // Never both: a proxy that sends its back end's name as Host would make strangers look local.
  const origins = team ? [team.publicUrl] : [url, `http://localhost:${port}`];
  const sites = origins.map((origin) => new URL(origin));

  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    const refusal = refusalOfStranger(request, sites);
    if (refusal) return refuse(response, refusal);

    const path = pathOf(request);
    if (mcp && path === MCP_PATH) return mcp.onRequest(request, response);
    if (team && path === CALLBACK_PATH) return team.onCallback(request, response);
    const isReading = request.method === 'GET' || request.method === 'HEAD';
    if (isReading && !path.startsWith(METHOD_PREFIX)) {
      return void servePage(response, renderer, path);
    }
    if (team) return void answerPublicMethod(dispatch, request, response);
    answerMethod(request, response, async (method, input, channel) => {
      const credentials = { via: 'browser', token: sessionOf(response, cookie) } as const;
      return keepSession(response, cookie, await dispatch(credentials, method, input, channel));
    });
  });

  if (team && mcp) {
    server.on('upgrade', (request: IncomingMessage, socket: Duplex, early: Buffer) => {
      const refusal = refusalOfStranger(request, sites);
      if (refusal) return refuseUpgrade(socket, refusal);
      mcp.onUpgrade(request, socket, early);
      // An empty line is no message, and keeps the proxy from closing a quiet session.
      const timer = setInterval(() => socket.writable && socket.write('\n'), KEEP_ALIVE_MS);
      socket.once('close', () => clearInterval(timer));
    });
  }
  return { ...listener, url };
}
