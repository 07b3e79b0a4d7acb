import { accessSync, constants, readdirSync, type Stats, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findRunning, readAnnouncement } from '#electron/folder/announcement.ts';
import { damageIn } from '#electron/store/damage.ts';
import { damageRemedy } from '#electron/store/faults.ts';
import { CATALOGUE_FILE } from '#electron/store/files.ts';
import type { Finding } from '#shared/contract/doctor.ts';
import { type Check, fault, type Seen, warning } from './check.ts';

const MIB = 1024 ** 2;
const FREE_BYTES = { tooFew: 20 * MIB, few: 500 * MIB } as const;
const HAS_MODES = process.platform !== 'win32';
/** The lock is empty, and Electron keeps its own files in `desktop`. */
const HOLDS_NO_DATA = new Set(['owner.lock', 'desktop', '.DS_Store']);

export function mayAccess(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

function modeFindings(path: string, stats: Stats, exposed: typeof fault): Finding[] {
  const mode = stats.isDirectory() ? '700' : '600';
  if (HAS_MODES && stats.uid !== process.getuid?.()) {
    const remedy = 'Run Brain Catalogue as that user, or take it back with chown.';
    return [fault(`${path} belongs to another OS user.`, remedy)];
  }
  if (!mayAccess(path, constants.R_OK | constants.W_OK)) {
    const remedy = `Give it the mode ${mode}, and check that its disk is not read-only.`;
    return [fault(`${path} cannot be read and written.`, remedy)];
  }
  if (!HAS_MODES || (stats.mode & 0o077) === 0) return [];
  const actual = (stats.mode & 0o777).toString(8);
  return [
    exposed(`${path} is open to other OS users (mode ${actual}).`, `Run chmod ${mode} on it.`),
  ];
}

function examineFolder(home: string): Seen {
  const inside = readdirSync(home)
    .filter((name) => !HOLDS_NO_DATA.has(name))
    .flatMap((name) => {
      const stats = statSync(join(home, name), { throwIfNoEntry: false });
      // The folder's own mode is what keeps others out. These are the second line.
      return stats ? modeFindings(join(home, name), stats, warning) : [];
    });
  return { summary: home, findings: [...modeFindings(home, statSync(home), fault), ...inside] };
}

export function judgeSpace(free: number): Seen {
  const amount =
    free < 1024 * MIB ? `${Math.floor(free / MIB)} MiB` : `${(free / MIB / 1024).toFixed(1)} GiB`;
  const summary = `${amount} free`;
  if (free >= FREE_BYTES.few) return { summary, findings: [] };
  const finding = free < FREE_BYTES.tooFew ? fault : warning;
  const remedy = 'Free some space: on a full disk, no change can be saved.';
  return { summary, findings: [finding(`The data folder's disk has ${summary}.`, remedy)] };
}

function examineDisk(home: string): Seen {
  const { bavail, bsize } = statfsSync(home);
  return judgeSpace(bavail * bsize);
}

async function examineDatabases(home: string): Promise<Seen> {
  const names = readdirSync(home).filter((name) => name.endsWith('.db'));
  const findings: Finding[] = [];
  for (const name of names) {
    // A backup makes the full check, and the two must agree.
    const check = name === CATALOGUE_FILE ? 'integrity_check' : 'quick_check';
    const damage = await damageIn(join(home, name), check);
    if (damage) findings.push(fault(`${name} is damaged: ${damage}.`, damageRemedy(name)));
  }
  return { summary: `Intact: ${names.join(', ')}`, findings };
}

async function examineService(home: string): Promise<Seen> {
  const running = await findRunning(home);
  if (running) {
    const name = running.role === 'desktop' ? 'The desktop app' : 'The service';
    return { summary: `${name} is running (pid ${running.pid})`, findings: [] };
  }
  const summary = 'Not running. "braincat mcp" starts it when a host needs it.';
  const silent = readAnnouncement(home);
  if (!silent || silent.role === 'command') return { summary, findings: [] };
  const problem = `The service (pid ${silent.pid}) does not answer on ${silent.socket}.`;
  return { summary, findings: [fault(problem, 'Quit it if it still runs, and start it again.')] };
}

/** These need only the folder's path, so they also run where the service cannot open it. */
export const FOLDER_CHECKS: Check<string>[] = [
  { id: 'service', title: 'Service', examine: examineService },
  { id: 'folder', title: 'Data folder', examine: examineFolder },
  { id: 'disk', title: 'Disk space', examine: examineDisk },
  { id: 'databases', title: 'Databases', examine: examineDatabases },
];
