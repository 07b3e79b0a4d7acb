import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { appendFile, stat, truncate } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';

// SQLite's own check finds a broken structure, but not a changed byte inside a value.
const MARK = Buffer.from('braincat-sha256:');
const TRAILER_BYTES = MARK.length + 32;

async function trailerFor(path: string, bytes: number): Promise<Buffer> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { end: bytes - 1 }))
    hash.update(chunk as Buffer);
  return Buffer.concat([MARK, hash.digest()]);
}

/** Returns the file's new size. */
export async function appendChecksum(path: string): Promise<number> {
  const { size } = await stat(path);
  await appendFile(path, await trailerFor(path, size));
  return size + TRAILER_BYTES;
}

/** Cuts the checksum off the file, if it has the right one. */
export async function takeChecksum(path: string): Promise<'right' | 'wrong' | 'absent'> {
  const start = (await stat(path)).size - TRAILER_BYTES;
  if (start <= 0) return 'absent';
  const trailer = await buffer(createReadStream(path, { start }));
  if (!trailer.subarray(0, MARK.length).equals(MARK)) return 'absent';
  if (!trailer.equals(await trailerFor(path, start))) return 'wrong';
  await truncate(path, start);
  return 'right';
}
