import { z } from 'zod';
import { type Instant, newPassword, nothing, reference } from './fields.ts';
import { type Done, PEOPLE, read, task } from './method.ts';

/** A backup travels in pieces of this size, so that no request ever names a path of the server. */
export const PIECE_BYTES = 3 * 2 ** 20;

export interface BackupContents {
  owner: string;
  accounts: number;
  brains: number;
  connections: number;
  secrets: number;
  auditEntries: number;
  /** The time of its last audit entry. */
  asOf: Instant;
  /** Whether its secrets can be opened on another machine. */
  hasPassphrase: boolean;
}

export interface CheckedBackup extends BackupContents {
  /** What is wrong with its audit chain. */
  auditFault: string | null;
}

export interface MadeBackup extends CheckedBackup {
  bytes: number;
}

export interface Restored extends CheckedBackup {
  /** The folder that holds what was replaced. Null if there was nothing. */
  kept: string | null;
}

export interface BackupStatus {
  secrets: number;
  /** There are secrets, and the vault has no passphrase for them to travel under. */
  needsPassphrase: boolean;
}

const ofTransfer = z.strictObject({ transfer: reference });
const offset = z.int().min(0);

export const backupMethods = {
  'backup.status': read(PEOPLE, nothing).returns<BackupStatus>(),
  /** The passphrase is for this backup alone. Fetch the file with `backup.download`. */
  'backup.create': task(PEOPLE, z.strictObject({ passphrase: newPassword.optional() })).returns<
    MadeBackup & { transfer: string }
  >(),
  'backup.download': task(PEOPLE, ofTransfer.extend({ offset })).returns<{ base64: string }>(),
  /** The first piece names no transfer, and starts one. */
  'backup.upload': task(
    PEOPLE,
    z.strictObject({ transfer: reference.optional(), base64: z.string() }),
  ).returns<{ transfer: string }>(),
  /** Checks an upload, and says what it holds. It changes nothing. */
  'backup.check': task(PEOPLE, ofTransfer).returns<CheckedBackup>(),
  /** Replaces the installation with an upload, and ends every session. */
  'backup.restore': task(
    PEOPLE,
    ofTransfer.extend({
      confirm: z.boolean().default(false),
      acceptBrokenAudit: z.boolean().default(false),
    }),
  ).returns<Restored>(),
  'backup.discard': task(PEOPLE, ofTransfer).returns<Done>(),
};
