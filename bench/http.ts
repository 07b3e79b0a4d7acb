import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';

export type Address = { socketPath: string } | { host: string; port: number };

/** Posts the same request again and again on one connection, and resolves to each reply. */
export function poster(
  address: Address,
  method: string,
  input: object,
  headers: Record<string, string> = {},
): () => Promise<Buffer> {
  const body = JSON.stringify(input);
  const options = {
    ...address,
    agent: new Agent({ keepAlive: true, maxSockets: 1 }),
    method: 'POST',
    path: `/v1/${method}`,
    headers: { 'content-type': 'application/json', ...headers },
  };
  return () =>
    new Promise((resolve, reject) => {
      function read(response: IncomingMessage): void {
        const chunks: Buffer[] = [];
        response.on('data', (chunk: Buffer) => chunks.push(chunk));
        response.on('end', () => {
          const reply = Buffer.concat(chunks);
          if (response.statusCode === 200) resolve(reply);
          else reject(new Error(`${method}: ${reply.toString()}`));
        });
      }
      request(options, read).on('error', reject).end(body);
    });
}

/** A process that answers every request with `reply`: on a socket, or else on loopback. */
export async function bareServer(
  reply: Buffer,
  socketPath?: string,
): Promise<Address & Disposable> {
  const child = fork(join(import.meta.dirname, 'bare-server.ts'));
  child.send({ reply: reply.toString(), socketPath });
  const [address] = (await once(child, 'message')) as [Address];
  return { ...address, [Symbol.dispose]: () => void child.kill() };
}
