import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { answer, type Message, type Script } from '#fixtures/servers/script.ts';
import { test as base } from './test.ts';

interface Server {
  url: string;
  /** Read for every request, so a test can change it. */
  script: Script;
  stop: () => void;
}

/** Adds a scripted Streamable HTTP server on loopback. `scriptedHttpServer` needs Vitest. */
export const test = base.extend<{ server: Server }>({
  server: async ({}, use) => {
    const script: Script = {};
    async function serve(request: IncomingMessage, response: ServerResponse) {
      if (script.bearer && request.headers.authorization !== `Bearer ${script.bearer}`) {
        return void response.writeHead(401).end();
      }
      if (request.method !== 'POST') return void response.writeHead(405).end();
      const message = (await json(request)) as Message;
      if (message.id === undefined) return void response.writeHead(202).end();
      function send(sent: object) {
        const isAlone = 'id' in sent && !response.headersSent;
        if (isAlone) response.setHeader('content-type', 'application/json');
        if (isAlone) return void response.end(JSON.stringify(sent));
        if (!response.headersSent) response.setHeader('content-type', 'text/event-stream');
        response.write(`data: ${JSON.stringify(sent)}\n\n`);
        if ('id' in sent) response.end();
      }
      answer(script, message, { send, flood() {}, crash: () => response.destroy() });
    }
    const server = createServer((request, response) => void serve(request, response));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
    const stop = () => server.close().closeAllConnections();
    await use({ url, script, stop });
    stop();
  },
});
