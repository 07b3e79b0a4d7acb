import { hash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder, makePrivate, writePrivateFile } from './private.ts';

const FOLDER = 'devices';

/**
 * Hashed, since a device's name may hold what a file's name cannot. Case does not count. A team's
 * address is part of the key, so a token is found only for the service that it was paired with.
 */
function tokenFile(home: string, name: string, url?: string): string {
  const key = name.trim().normalize('NFC').toLowerCase();
  const id = hash('sha256', url === undefined ? key : `${url}\0${key}`).slice(0, 32);
  return join(home, FOLDER, `${id}.token`);
}

export function readDeviceToken(home: string, name: string, url?: string): string | null {
  const file = tokenFile(home, name, url);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : null;
}

/** Keeps a token for `--device NAME`, and returns the file that holds it. */
export function storeDeviceToken(home: string, name: string, token: string, url?: string): string {
  createFolder(join(home, FOLDER));
  makePrivate(join(home, FOLDER));
  const file = tokenFile(home, name, url);
  writePrivateFile(file, token);
  return file;
}

export function forgetDeviceToken(home: string, name: string): void {
  rmSync(tokenFile(home, name), { force: true });
}
