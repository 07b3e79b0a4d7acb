import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Service } from '#electron/service.ts';
import { HttpSessions } from './http-sessions.ts';
import { serveHttp } from './http.ts';
import { Sessions } from './sessions.ts';
import { serveStream } from './stream.ts';

/** `/mcp`, for a listener to mount. */
export interface McpEndpoint {
  onRequest: (request: IncomingMessage, response: ServerResponse) => void;
  onUpgrade: (request: IncomingMessage, socket: Duplex, early: Buffer) => void;
  close(): Promise<void>;
}

export function createMcpEndpoint(service: Service): McpEndpoint {
  const sessions = new Sessions(service);
  const overHttp = new HttpSessions(sessions);
  return {
    onRequest: (request, response) => void serveHttp(overHttp, request, response),
    onUpgrade: (request, socket, early) => void serveStream(sessions, request, socket, early),
    close: () => sessions.close(),
  };
}
