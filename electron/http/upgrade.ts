import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { refusalReply } from '#electron/dispatch/reply.ts';
import type { Refusal } from '#shared/errors.ts';

const HANG_UP_MS = 1000;

export function head(status: number, headers: Record<string, string | number>): string {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  return `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}\r\n`;
}

/** Lets what was written leave first, but not for ever. */
export function hangUp(socket: Duplex): void {
  socket.end(() => socket.destroy());
  setTimeout(() => socket.destroy(), HANG_UP_MS).unref();
}

export function refuseUpgrade(socket: Duplex, refusal: Refusal): void {
  const { status, body } = refusalReply(refusal);
  socket.on('error', () => {});
  const headers = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) };
  socket.write(head(status, headers) + body);
  hangUp(socket);
}
