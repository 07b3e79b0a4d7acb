import { hashToken } from '#electron/access/tokens.ts';
import { readDeviceToken } from '#electron/folder/device-tokens.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { HostId, HostLink } from '#shared/contract/hosts.ts';

export interface LinkFields {
  file: string;
  host: HostId;
  deviceId: string;
  kind: HostLink['offers']['kind'];
  offeredName: string;
  /** JSON text. */
  replaced: string;
  /** Null where there was no file. */
  backup: string | null;
  /** The file as Connect left it. While it is so, undo restores; null if undo never can. */
  writtenStamp: string | null;
  connectedAt: number;
}

export interface LinkRow extends LinkFields {
  device: string;
  tokenHash: string;
  revokedAt: number | null;
  /** Whether its profile or Agent still exists. */
  hasOffer: Flag;
}

export function allLinks(store: Store): LinkRow[] {
  return store.all(
    `SELECT file, host, device_id AS deviceId, kind, offered_name AS offeredName, replaced, backup,
       written_stamp AS writtenStamp, connected_at AS connectedAt, name AS device,
       token_hash AS tokenHash, revoked_at AS revokedAt,
       limit_id IN (SELECT ? UNION SELECT id FROM profiles UNION SELECT id FROM agents) AS hasOffer
     FROM host_links JOIN devices ON id = device_id ORDER BY connected_at`,
    PERSONAL_PROFILE,
  );
}

export function findLink(store: Store, file: string): LinkRow | undefined {
  return allLinks(store).find((link) => link.file === file);
}

export function saveLink(store: Store, fields: LinkFields): LinkRow {
  store.run(
    `INSERT OR REPLACE INTO host_links VALUES (@file, @host, @deviceId, @kind, @offeredName,
       @replaced, @backup, @writtenStamp, @connectedAt)`,
    { ...fields },
  );
  return findLink(store, fields.file) as LinkRow;
}

export function replacedBy(link: LinkRow): string[] {
  return JSON.parse(link.replaced) as string[];
}

function faultOf(home: string, link: LinkRow): string | null {
  if (link.revokedAt !== null) return 'Its device was revoked.';
  if (!link.hasOffer) return `"${link.offeredName}", which it offered, was removed.`;
  // A backup holds no tokens, so a restore finds none, or that of a later device of this name.
  const token = readDeviceToken(home, link.device);
  if (token !== null && hashToken(token) === link.tokenHash) return null;
  return 'The token of its device is not in the data folder, as happens after a restore.';
}

export function describeLink(home: string, link: LinkRow, entryFault: string | null): HostLink {
  const fault = entryFault ?? faultOf(home, link);
  return {
    offers: { kind: link.kind, name: link.offeredName },
    device: link.device,
    connectedAt: instant(link.connectedAt),
    state: fault === null ? 'connected' : 'broken',
    fault,
    replaced: replacedBy(link),
  };
}
