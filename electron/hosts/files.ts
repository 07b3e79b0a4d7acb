import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { decodeText } from '#shared/text.ts';
import type { HostConfig } from './entry.ts';
import { readHostConfig, tooLarge } from './read.ts';

function fault(verb: string, file: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code } = error as NodeJS.ErrnoException;
  return new Refusal(
    'invalid',
    `Cannot ${verb} ${file} (${code}). Check its path and permissions.`,
  );
}

/** Null for a file that is not there. */
export function readBytes(file: string): Buffer | null {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw new Refusal('invalid', `${file} is not a file. Name a config file.`);
    if (stats.size > LIMITS.hostFileBytes) throw tooLarge(file);
    return fs.readFileSync(file);
  } catch (error) {
    throw fault('read', file, error);
  }
}

export function textOf(bytes: Buffer | null): string {
  return bytes ? decodeText(bytes) : '';
}

/** A file that is not there holds no servers. */
export function readHostFile(file: string): HostConfig {
  return readHostConfig(textOf(readBytes(file)), file);
}

/** The bytes of `text`, with the encoding and byte-order mark of the file that it came from. */
export function encodeLike(original: Buffer | null, text: string): Buffer {
  const mark = original?.toString('hex', 0, 3) ?? '';
  if (mark.startsWith('fffe')) return Buffer.from(`\uFEFF${text}`, 'utf16le');
  if (mark.startsWith('feff')) return Buffer.from(`\uFEFF${text}`, 'utf16le').swap16();
  return Buffer.from(mark === 'efbbbf' ? `\uFEFF${text}` : text);
}

/** Follows links, even to a file that is yet to be made. */
function destination(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync(file);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return file;
  return destination(resolve(fs.realpathSync(dirname(file)), fs.readlinkSync(file)));
}

function replace(target: string, bytes: Buffer): void {
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  // Renaming would get around a file that its user made read-only.
  if (stats) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(dirname(target), { recursive: true });
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(draft, bytes, { mode: 0o600, flag: 'wx', flush: true });
    if (stats) fs.chmodSync(draft, stats.mode);
    if (stats && process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Replaces a file in one step, keeping its mode and any link to it. Null removes it. */
export function writeBytes(file: string, bytes: Buffer | null): void {
  try {
    if (bytes) replace(destination(file), bytes);
    else fs.rmSync(destination(file), { force: true });
  } catch (error) {
    throw fault('write', file, error);
  }
}
