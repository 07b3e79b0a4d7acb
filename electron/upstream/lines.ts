import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { LIMITS } from '#shared/limits.ts';

const NEWLINE = 0x0a;
const BRACE = 0x7b;

/** Reads one JSON-RPC message a line, and passes over whatever else a program prints. */
export function messageReader(
  onMessage: (message: JSONRPCMessage) => void,
  onOverflow: () => void,
): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;

  return (chunk) => {
    for (let start = 0; start < chunk.length && size <= LIMITS.mcpMessageBytes;) {
      const end = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, end === -1 ? chunk.length : end);
      size += part.length;
      if (size > LIMITS.mcpMessageBytes) {
        parts = [];
        return onOverflow();
      }
      parts.push(part);
      if (end === -1) return;
      deliver(parts.length === 1 ? part : Buffer.concat(parts, size), onMessage);
      parts = [];
      size = 0;
      start = end + 1;
    }
  };
}

function deliver(line: Buffer, onMessage: (message: JSONRPCMessage) => void): void {
  // A banner without a line break of its own ends up in front of the next message.
  const start = line.indexOf(BRACE);
  if (start === -1) return;
  try {
    const message = JSON.parse(line.toString('utf8', start)) as JSONRPCMessage;
    if (message.jsonrpc === '2.0') onMessage(message);
  } catch {
    // Not JSON, or so malformed that the SDK throws. Neither may end the service.
  }
}
