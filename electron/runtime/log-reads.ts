import { findAccount } from '#electron/access/account-rows.ts';
import { isAdmin, requireMember } from '#electron/access/membership.ts';
import { findConnection } from '#electron/catalogue/connection-rows.ts';
import { findActor } from '#electron/catalogue/workflow-rows.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Flag, SqlValue, Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { CallDetail, CallEntry, CallPage } from '#shared/contract/activity.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { CallLog } from './call-log.ts';
import { DAY_MS, readSettings } from './settings.ts';

/** A search that finds little hands back its place after this many, so that calls get a turn. */
const ROWS_A_REQUEST = 10_000;

const COLUMNS = `id, at, actor, device, connection, personal, tool, decision, outcome, code,
  duration_ms AS durationMs`;

/** A connection that has been removed is still found by the name that it had. */
const FILTERS = `
  (@connection IS NULL OR connection_id = @connection OR connection = @connection COLLATE NOCASE)
  AND (@device IS NULL OR instr(lower(device), lower(@device)))
  AND (@tool IS NULL OR instr(lower(tool), lower(@tool)))
  AND (@decision IS NULL OR decision = @decision)
  AND (@outcome IS NULL OR outcome = @outcome)`;

type EntryRow = Omit<CallEntry, 'at' | 'personal'> & { at: number; personal: Flag };
type DetailRow = EntryRow & Pick<CallDetail, 'arguments' | 'result'> & { isCut: Flag | null };
type Place = Pick<EntryRow, 'at' | 'id'>;

/** The calls that someone may see and has asked for, as SQL for both entries and totals. */
export interface View {
  /** What an index narrows to. */
  range: string;
  /** What each row in that range must meet. */
  visible: string;
  bindings: Record<string, SqlValue>;
  /** Older calls are past the retention, pruned or not. */
  oldest: number;
}

export function requireView(
  context: Context,
  query: { brain?: string; person?: string; connection?: string },
): View {
  const { store, caller, now } = context;
  const brain = requireMember(context, query.brain);
  const viewer = caller.account.id;
  const asked =
    query.person &&
    (findAccount(store, query.person)?.id ?? findActor(store, brain.id, query.person) ?? '');
  if (!isAdmin(brain) && asked !== undefined && asked !== viewer) {
    throw new Refusal('forbidden', `Only an admin of "${brain.name}" can see others' calls.`);
  }
  const person = (isAdmin(brain) ? asked : viewer) ?? null;
  const { connection: name = null } = query;
  const connection =
    name && (findConnection(store, brain.id, name) ?? findConnection(store, viewer, name))?.id;
  return {
    range: `brain_id = @brain ${person === null ? '' : 'AND account_id = @person'}`,
    visible: '(NOT personal OR account_id = @viewer)',
    bindings: { brain: brain.id, viewer, person, connection: connection ?? name },
    oldest: now - readSettings(store).retentionDays * DAY_MS,
  };
}

function entryOf<Row extends EntryRow>(row: Row): Omit<Row, 'at' | 'personal'> & CallEntry {
  return { ...row, at: instant(row.at), personal: !!row.personal };
}

/** The place of a page's first row lies just before this. */
function startOf(calls: Store, before: number | undefined, until: number): Place | undefined {
  const end = { at: until, id: 0 };
  if (before === undefined) return end;
  const place = calls.get<Place>('SELECT at, id FROM calls WHERE id = ?', before);
  return place && (place.at < until ? place : end);
}

export function listCalls(context: Context, log: CallLog, query: Parsed<'activity.log'>): CallPage {
  const view = requireView(context, query);
  const since = query.since ? Date.parse(query.since) : 0;
  const until = query.until ? Date.parse(query.until) : Number.MAX_SAFE_INTEGER;
  if (since >= until) {
    throw new Refusal('invalid', 'The period ends before it starts. Choose a later end.');
  }
  const calls = log.read();
  const start = calls && startOf(calls, query.before, until);
  if (!start) return { entries: [], next: null, lost: log.lost };

  const { device = null, tool = null, decision = null, outcome = null, limit } = query;
  // Left to itself, the planner reads the whole Brain's calls to find one member's.
  const index = view.bindings.person === null ? 'calls_of_brain' : 'calls_of_account';
  const stretch = `FROM calls INDEXED BY ${index}
    WHERE ${view.range} AND at >= @since AND (at, id) < (@at, @id)`;
  const bounds = { ...view.bindings, ...start, since: Math.max(since, view.oldest) };
  const rows = calls.all<EntryRow>(
    `SELECT ${COLUMNS} FROM (SELECT * ${stretch} ORDER BY at DESC, id DESC LIMIT ${ROWS_A_REQUEST})
     WHERE ${view.visible} AND ${FILTERS} LIMIT @limit + 1`,
    { ...bounds, device, tool, decision, outcome, limit },
  );
  const last =
    rows.length > limit
      ? rows[limit - 1]
      : calls.get<Place>(
          `SELECT at, id ${stretch} ORDER BY at DESC, id DESC LIMIT 1 OFFSET ${ROWS_A_REQUEST - 1}`,
          bounds,
        );
  return { entries: rows.slice(0, limit).map(entryOf), next: last?.id ?? null, lost: log.lost };
}

export function readCall(
  context: Context,
  log: CallLog,
  query: Parsed<'activity.entry'>,
): CallDetail {
  const { range, visible, bindings, oldest } = requireView(context, query);
  const row = log.read()?.get<DetailRow>(
    `SELECT ${COLUMNS}, arguments, result, is_cut AS isCut
     FROM calls LEFT JOIN payloads ON call_id = id
     WHERE id = @id AND ${range} AND ${visible} AND at >= @oldest`,
    { ...bindings, id: query.id, oldest },
  );
  if (row) return { ...entryOf(row), isCut: !!row.isCut };
  throw new Refusal(
    'not_found',
    `There is no call ${query.id} here. It may be past the retention.`,
  );
}
