import type { Writable } from 'node:stream';
import type { Id } from './wire.ts';

const NEWLINE = 0x0a;
/** How much of an overlong line is kept, at each end. */
const END_BYTES = 256;
const FIRST_ID = /^\s*\{(?:\s*"(?:jsonrpc|method)":\s*"[^"]*",)*\s*"id":\s*(\d+|"[\w.:-]*")\s*,/;
const LAST_ID = /"id":\s*(\d+|"[\w.:-]*")(?:,\s*"(?:jsonrpc|method)":\s*"[^"]*")*\s*\}\s*$/;

interface Limit {
  bytes: number;
  /** Gets the id of the line's message, if it stands at either end, where clients put it. */
  onOverlong: (id: Id | null) => void;
}

function idAtEnds(head: string, tail: string): Id | null {
  const id = FIRST_ID.exec(head)?.[1] ?? LAST_ID.exec(tail)?.[1];
  if (id === undefined) return null;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}

/** Gives whole lines, each with its line break. One past the limit is skipped, and not held. */
export function lineReader(onLine: (line: Buffer) => void, limit?: Limit): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;
  let head: string | undefined;

  function add(part: Buffer): void {
    parts.push(part);
    size += part.length;
    if (!limit || size <= limit.bytes + 1) return;
    head ??= Buffer.concat(parts, END_BYTES).toString();
    parts = [Buffer.concat(parts.slice(-2)).subarray(-END_BYTES)];
  }

  function finish(): void {
    const line = parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
    const overlongHead = head;
    [parts, size, head] = [[], 0, undefined];
    if (overlongHead === undefined) onLine(line);
    else limit?.onOverlong(idAtEnds(overlongHead, line.toString()));
  }

  return (chunk) => {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      if (end === 0) return add(chunk.subarray(start));
      add(chunk.subarray(start, end));
      finish();
      start = end;
    }
  };
}

/** What is written in one tick leaves in one system call. */
export function writeBatched(stream: Writable, line: string | Buffer): void {
  if (!stream.writable) return;
  if (stream.writableCorked === 0) {
    stream.cork();
    process.nextTick(() => stream.uncork());
  }
  stream.write(line);
}
