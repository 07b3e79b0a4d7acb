// The baseline: Node's HTTP server, replying with bytes that it already holds.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const host = '127.0.0.1';

process.once('message', ({ reply, socketPath }: { reply: string; socketPath?: string }) => {
  const body = Buffer.from(reply);
  const headers = { 'content-type': 'application/json', 'content-length': body.length };
  const server = createServer((request, response) => {
    request.resume().on('end', () => response.writeHead(200, headers).end(body));
  });
  server.listen(socketPath ? { path: socketPath } : { host, port: 0 }, () => {
    const { port } = server.address() as AddressInfo;
    process.send?.(socketPath ? { socketPath } : { host, port });
  });
});
