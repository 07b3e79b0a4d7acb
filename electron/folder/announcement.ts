import { once } from 'node:events';
import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { isPrivateFolder, isWritableByOthers, writePrivateFile } from './private.ts';

/**
 * A `command` owns the folder for a moment and listens nowhere. The others stay, but `background`,
 * which a bridge started, gives way to `desktop` and `serve`.
 */
export type OwnerRole = 'desktop' | 'serve' | 'background' | 'command';

export interface Announcement {
  pid: number;
  role: OwnerRole;
  socket: string;
  url: string | null;
  operatorToken: string;
}

const fileIn = (home: string): string => join(home, 'service.json');

export function announce(home: string, announcement: Announcement): void {
  writePrivateFile(fileIn(home), JSON.stringify(announcement));
}

export function withdrawAnnouncement(home: string): void {
  rmSync(fileIn(home), { force: true });
}

/** The announcement, if its process exists and is this OS user's. A crash leaves a stale one. */
export function readAnnouncement(home: string): Announcement | null {
  try {
    const announcement = JSON.parse(readFileSync(fileIn(home), 'utf8')) as Announcement;
    process.kill(announcement.pid, 0);
    return announcement;
  } catch {
    return null;
  }
}

async function answers(socket: string, home: string): Promise<boolean> {
  try {
    // Another user could have forged the announcement, to collect what commands send.
    if (isWritableByOthers(home)) return false;
    // Outside the home, another user could have remade the folder to collect tokens.
    const folder = dirname(socket);
    const isOutside = process.platform !== 'win32' && realpathSync(folder) !== realpathSync(home);
    if (isOutside && !isPrivateFolder(folder)) return false;
    const connection = connect({ path: socket });
    await once(connection, 'connect');
    connection.destroy();
    return true;
  } catch {
    return false;
  }
}

/** The desktop app or `serve` that owns this folder and answers now. Writes nothing. */
export async function findRunning(home: string): Promise<Announcement | null> {
  const found = readAnnouncement(home);
  if (!found || found.role === 'command' || !(await answers(found.socket, home))) return null;
  // A new owner withdraws the old announcement before it listens on the same path.
  return readAnnouncement(home)?.operatorToken === found.operatorToken ? found : null;
}
