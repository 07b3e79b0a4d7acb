import { hash } from 'node:crypto';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** The shortest `sun_path` of the supported systems (macOS), less its terminator. */
const SOCKET_PATH_BYTES = 103;

/** Where the data lives. Only the folder's owner creates it, so looking leaves no trace. */
export function dataFolder(): string {
  return resolve(process.env.BRAINCAT_HOME || envPaths('brain-catalogue', { suffix: '' }).data);
}

/** Tells installations apart where they share a namespace: pipes, /tmp, a browser's cookies. */
export function folderId(home: string): string {
  return hash('sha256', resolve(home)).slice(0, 16);
}

export function socketPath(home: string): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\braincat-${folderId(home)}`;
  const atHome = resolve(home, 'service.sock');
  if (Buffer.byteLength(atHome) <= SOCKET_PATH_BYTES) return atHome;
  // Not TMPDIR, which can be as long as the home, and differs between sessions.
  return join('/tmp', `braincat-${process.getuid?.()}`, `${folderId(home)}.sock`);
}
