import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { Refusal } from '#shared/errors.ts';
import { decodeText } from '#shared/text.ts';
import { visible } from '#shared/words.ts';
import { fileFault } from './file-faults.ts';
import { UsageError } from './run.ts';

const SECRET_BYTES = 64 * 1024;

function sizeText(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10} KiB` : `${bytes / 2 ** 20} MiB`;
}

/** Counts as it reads, since a pipe has no size to ask for. */
async function readText(stream: Readable, name: string, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) {
      throw new Refusal('too_large', `${name} is larger than the limit of ${sizeText(limit)}.`);
    }
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

/** Reads a file of at most `limit` bytes. The path `-` is standard input. */
export async function readTextFile(path: string, limit: number): Promise<string> {
  try {
    if (path === '-') return await readText(process.stdin, 'Standard input', limit);
    return await readText(createReadStream(path), path, limit);
  } catch (error) {
    throw error instanceof Refusal ? error : fileFault('read', path, error);
  }
}

async function prompt(message: string): Promise<string> {
  const { default: password } = await import('@inquirer/password');
  return password({ message: visible(message), mask: true }, { output: process.stderr }).catch(() =>
    Promise.reject(new Refusal('invalid', 'Cancelled. Nothing was changed.')),
  );
}

/** Asks at a terminal. Otherwise reads standard input, less its last line ending. */
export async function readSecret(label: string): Promise<string> {
  if (process.stdin.isTTY) return prompt(`${label}:`);
  return (await readTextFile('-', SECRET_BYTES)).replace(/\r?\n$/, '');
}

/** For a command with `--password-stdin`. At a terminal it asks twice, to catch a slip. */
export async function readNewPassword(options: { passwordStdin?: boolean }): Promise<string> {
  if (!process.stdin.isTTY && !options.passwordStdin) {
    throw new UsageError('There is no terminal to ask at. Pipe the password to --password-stdin.');
  }
  const password = await readSecret('Password');
  if (process.stdin.isTTY && password !== (await readSecret('Password again'))) {
    throw new Refusal('invalid', 'The two passwords differ. Try again.');
  }
  return password;
}
