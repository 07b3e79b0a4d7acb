import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Listener } from '#electron/http/listen.ts';
import { listenOnLoopback } from '#electron/http/loopback.ts';
import { listenOnSocket } from '#electron/http/socket.ts';
import { createLog } from '#electron/log.ts';
import type { Service, ServiceOptions } from '#electron/service.ts';
import { storageRefusal } from '#electron/store/faults.ts';
import { acquireLock } from './acquire.ts';
import { announce, type OwnerRole, withdrawAnnouncement } from './announcement.ts';
import { folderId, socketPath } from './paths.ts';
import { createFolder, makePrivate } from './private.ts';
import { RestorableService } from './restorable.ts';

export interface OwnOptions extends Pick<ServiceOptions, 'log' | 'safeStorage' | 'publicUrl'> {
  home: string;
  role: OwnerRole;
  /** Also serves the app on this loopback port; 0 picks one. */
  port?: number;
}

export interface OwnedFolder {
  service: Service;
  socket: string;
  /** Where people open the app: the public address, or else the loopback port. */
  url: string | null;
  loopbackUrl: string | null;
  /** Lets requests finish, closes the service and frees the folder. Safe to call twice. */
  stop(): Promise<void>;
}

function prepareFolders(home: string, socket: string): void {
  createFolder(home);
  makePrivate(realpathSync(home));
  if (process.platform === 'win32' || dirname(socket) === resolve(home)) return;
  createFolder(dirname(socket));
  makePrivate(dirname(socket));
}

/** Becomes the one process that has this data folder open, and tells others how to reach it. */
export async function ownFolder(options: OwnOptions): Promise<OwnedFolder> {
  const { home, role, port, publicUrl, safeStorage, log = createLog(home) } = options;
  const socket = socketPath(home);
  prepareFolders(home, socket);

  const lock = await acquireLock(home, role);
  const listeners: Listener[] = [];
  let service: RestorableService | undefined;

  async function release(): Promise<void> {
    try {
      withdrawAnnouncement(home);
      await Promise.all(listeners.map((listener) => listener.close()));
      await service?.close();
    } finally {
      lock.release();
    }
  }

  try {
    withdrawAnnouncement(home);
    service = new RestorableService({ home, socket, log, safeStorage, publicUrl });
    const { dispatch, operatorToken, mcp, onCallback } = service;
    listeners.push(mcp);
    let loopbackUrl: string | null = null;
    if (port !== undefined) {
      const loopback = await listenOnLoopback({
        dispatch,
        mcp,
        port,
        installation: folderId(home),
        team: publicUrl === undefined ? undefined : { publicUrl, onCallback },
      });
      listeners.push(loopback);
      loopbackUrl = loopback.url;
    }
    const url = publicUrl ?? loopbackUrl;
    if (role !== 'command') listeners.push(await listenOnSocket(dispatch, socket, mcp));
    announce(home, { pid: process.pid, role, socket, url, operatorToken });
    if (role !== 'command') service.startBackgroundWork();

    let stopped: Promise<void> | undefined;
    return { service, socket, url, loopbackUrl, stop: () => (stopped ??= release()) };
  } catch (error) {
    await release();
    throw storageRefusal(error) ?? error;
  }
}
