import { type Acting, audit } from '#electron/audit/record.ts';
import type { Account } from '#electron/dispatch/caller.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { ProviderLink } from '#shared/contract/oidc.ts';
import type { GroupReading } from './claims.ts';

export const SNAPSHOT_MS = 15 * 60_000;

export interface LinkRow {
  accountId: string;
  subject: string;
  linkedAt: number;
  snapshotAt: number | null;
  trouble: string | null;
}

const LINKS = `SELECT account_id AS accountId, subject, linked_at AS linkedAt,
  snapshot_at AS snapshotAt, trouble FROM oidc_links`;

export function listLinks(store: Store): LinkRow[] {
  return store.all(LINKS);
}

export function findLink(store: Store, accountId: string): LinkRow | undefined {
  return store.get(`${LINKS} WHERE account_id = ?`, accountId);
}

export function findLinkOfSubject(store: Store, subject: string): LinkRow | undefined {
  return store.get(`${LINKS} WHERE subject = ?`, subject);
}

function groupsOf(store: Store, accountId: string): string[] {
  return store.column(
    'SELECT name FROM account_groups WHERE account_id = ? ORDER BY name',
    accountId,
  );
}

export function describeLink({ store, now }: Moment, link: LinkRow): ProviderLink {
  const { accountId, subject, linkedAt, snapshotAt, trouble } = link;
  const lapsesAt = snapshotAt === null ? null : snapshotAt + SNAPSHOT_MS;
  const isCurrent = lapsesAt !== null && lapsesAt > now;
  const otherwise = lapsesAt === null ? 'none' : 'lapsed';
  return {
    subject,
    linkedAt: instant(linkedAt),
    groups: isCurrent ? groupsOf(store, accountId) : [],
    snapshot: isCurrent ? 'current' : otherwise,
    lapsesAt: instant(lapsesAt),
    trouble,
  };
}

/** Replaces the account's groups, as of `takenAt`. Only a difference is audited. */
export function saveSnapshot(
  acting: Acting,
  account: Account,
  { groups, trouble }: GroupReading,
  takenAt: number | null,
): void {
  const { store } = acting;
  const before = groupsOf(store, account.id);
  store.run('DELETE FROM account_groups WHERE account_id = ?', account.id);
  for (const name of groups) {
    store.run(
      'INSERT INTO account_groups (account_id, name, lapses_at) VALUES (?, ?, ?)',
      account.id,
      name,
      (takenAt ?? 0) + SNAPSHOT_MS,
    );
  }
  store.run(
    'UPDATE oidc_links SET snapshot_at = ?, trouble = ? WHERE account_id = ?',
    takenAt,
    trouble,
    account.id,
  );

  const added = groups.filter((name) => !before.includes(name));
  const removed = before.filter((name) => !groups.includes(name));
  if (added.length + removed.length > 0) {
    audit(acting, 'oidc.groups', { target: account.name, detail: { added, removed } });
  }
}

export function dropSnapshot(acting: Acting, account: Account, trouble: string | null): void {
  saveSnapshot(acting, account, { groups: [], trouble }, null);
}

export function noteTrouble(store: Store, accountId: string, trouble: string): void {
  store.transaction(() =>
    store.run(
      'UPDATE oidc_links SET trouble = @trouble WHERE account_id = @accountId AND trouble IS NOT @trouble',
      { accountId, trouble },
    ),
  );
}
