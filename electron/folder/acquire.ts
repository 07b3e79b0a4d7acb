import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '#shared/errors.ts';
import {
  type Announcement,
  findRunning,
  type OwnerRole,
  readAnnouncement,
} from './announcement.ts';
import { type Lock, tryLock } from './lock.ts';

const PATIENCE_MS = 60_000;
const RETRY_MS = 40;

const OWNER_NAMES: Record<OwnerRole, string> = {
  desktop: 'the desktop app',
  serve: '"braincat serve"',
  background: 'the service that "braincat mcp" started',
  command: 'a braincat command',
};

function inUse(home: string, owner: Announcement | null): Refusal {
  const address = owner?.url ? `, at ${owner.url}` : '';
  const who = owner ? `${OWNER_NAMES[owner.role]} (pid ${owner.pid}${address})` : 'another process';
  return new Refusal(
    'conflict',
    `${home} is in use by ${who}. Stop that first, or set BRAINCAT_HOME to another folder.`,
  );
}

function givesWay(owner: Announcement, to: OwnerRole): boolean {
  return owner.role === 'background' && (to === 'desktop' || to === 'serve');
}

function askToStop({ pid }: Announcement): void {
  try {
    process.kill(pid, 'SIGTERM');
  } catch {
    // It has stopped by itself meanwhile.
  }
}

/** Waits for a command, and for an owner that is starting or stopping. Refuses one that stays. */
export async function acquireLock(home: string, role: OwnerRole): Promise<Lock> {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const lock = tryLock(home);
    if (lock) return lock;
    const running = await findRunning(home);
    if (running && !givesWay(running, role)) throw inUse(home, running);
    if (running) askToStop(running);
    if (performance.now() > deadline) throw inUse(home, readAnnouncement(home));
    // Two that try at the same instant can both fail, so they must not stay in step.
    await sleep(RETRY_MS * (1 + Math.random()));
  }
}
