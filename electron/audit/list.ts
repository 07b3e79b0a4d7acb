import { requireOwner } from '#electron/access/account-rows.ts';
import { requireAdmin, requireMember } from '#electron/access/membership.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { AUDIT_COLUMNS, type AuditRow } from '#electron/store/audit-chain.ts';
import type { Store } from '#electron/store/store.ts';
import { instant, nameKey } from '#electron/store/values.ts';
import { actorName } from '#shared/audit.ts';
import type { AuditEntry, AuditPage } from '#shared/contract/audit.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { summarise } from './sentences.ts';

type Query = Parsed<'audit.list'>;

const ROWS_A_READ = 100;
/** A search that finds little hands back its place after this many, so that others get a turn. */
const ROWS_A_REQUEST = 5000;

/** The Brain whose entries the caller asks for and may read, or null for the installation's. */
function requireScope(context: Context, query: Query): string | null {
  if (query.installation) {
    requireOwner(context, "read the installation's audit");
    return null;
  }
  const brain = requireMember(context, query.brain);
  requireAdmin(brain, 'read its audit');
  return brain.id;
}

function* newestFirst(store: Store, brainId: string | null, start: number): Generator<AuditRow> {
  let before = start;
  for (;;) {
    const rows = store.all<AuditRow>(
      `SELECT ${AUDIT_COLUMNS} FROM audit WHERE brain_id IS ? AND sequence < ?
       ORDER BY sequence DESC LIMIT ${ROWS_A_READ}`,
      brainId,
      before,
    );
    yield* rows;
    const last = rows[ROWS_A_READ - 1];
    if (!last) return;
    before = last.sequence;
  }
}

/** An audit that was tampered with is the one that people most need to read. */
function detailOf({ detail }: AuditRow): AuditEntry['detail'] {
  try {
    return { ...(JSON.parse(detail) as object) };
  } catch {
    return { unreadable: detail };
  }
}

function entryOf(row: AuditRow): AuditEntry {
  const { sequence, at, actor, via, action, target, hash } = row;
  const detail = detailOf(row);
  const summary = summarise(action, target, detail);
  return { sequence, at: instant(at), actor, via, action, target, detail, summary, hash };
}

function wordsOf(row: AuditRow): string {
  const summary = summarise(row.action, row.target, detailOf(row));
  return nameKey(`${actorName(row)} ${summary}\n${row.action}\n${row.target}\n${row.detail}`);
}

function matcher(query: Query): (row: AuditRow) => boolean {
  const since = query.since ? Date.parse(query.since) : -Infinity;
  const until = query.until ? Date.parse(query.until) : Infinity;
  if (since >= until) {
    throw new Refusal('invalid', 'The period ends before it starts. Choose a later end.');
  }
  const actor = query.actor && nameKey(query.actor);
  const action = query.action && `${nameKey(query.action)}.`;
  const text = query.text && nameKey(query.text);
  return (row) =>
    row.at >= since &&
    row.at < until &&
    (!query.via || row.via === query.via) &&
    (!actor || nameKey(row.actor) === actor) &&
    (!action || `${nameKey(row.action)}.`.startsWith(action)) &&
    (!text || wordsOf(row).includes(text));
}

export function listAudit(context: Context, query: Query): AuditPage {
  const brainId = requireScope(context, query);
  const matches = matcher(query);
  const entries: AuditEntry[] = [];
  let place = query.before ?? Infinity;
  let read = 0;
  for (const row of newestFirst(context.store, brainId, place)) {
    if (entries.length === query.limit || read === ROWS_A_REQUEST) return { entries, next: place };
    if (matches(row)) entries.push(entryOf(row));
    place = row.sequence;
    read += 1;
  }
  return { entries, next: null };
}
