import { flag, type Store } from '#electron/store/store.ts';
import type { Decision, Outcome } from '#shared/contract/activity.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from './settings.ts';

const PAYLOAD_CHARACTERS = 65_536;
/** A caller chooses the name of a tool that does not exist. */
const TOOL_CHARACTERS = 200;
const SPANS = [MINUTE_MS, HOUR_MS, DAY_MS];

export interface CallRecord {
  at: number;
  brainId: string | null;
  accountId: string;
  actor: string;
  /** The device's name. Null for a person's own call. */
  device: string | null;
  /** Null where the name led to no tool. */
  connectionId: string | null;
  connection: string | null;
  personal: boolean;
  tool: string;
  decision: Decision;
  outcome: Outcome;
  /** The refusal's code or the server's fault. Never a message. */
  code: string | null;
  durationMs: number;
  /** Only where the connection opts in. */
  arguments?: unknown;
  result?: unknown;
}

/** A call that waits to be written. It holds on to no argument or result. */
export interface Queued extends CallRecord {
  arguments?: string;
  result?: string;
}

interface Total {
  first: Queued;
  calls: number;
  failures: number;
  timed: number;
  totalMs: number;
  longestMs: number;
}

export function toQueued(call: CallRecord): Queued {
  return {
    ...call,
    tool: call.tool.slice(0, TOOL_CHARACTERS),
    arguments: asText(call.arguments),
    result: asText(call.result),
  };
}

function asText(payload: unknown): string | undefined {
  try {
    return payload === undefined ? undefined : JSON.stringify(payload);
  } catch {
    // Nested too deeply to be written out. The call itself is still recorded.
    return undefined;
  }
}

export function writeCalls(store: Store, calls: Queued[]): void {
  store.transaction(() => {
    for (const call of calls) insertCall(store, call);
    for (const total of totalsByMinute(calls)) addTotal(store, total);
  });
}

function insertCall(store: Store, call: Queued): void {
  store.run(
    `INSERT INTO calls (at, brain_id, account_id, actor, device, connection_id, connection,
       personal, tool, decision, outcome, code, duration_ms)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    Math.floor(call.at),
    call.brainId ?? '',
    call.accountId,
    call.actor,
    call.device,
    call.connectionId ?? '',
    call.connection,
    flag(call.personal),
    call.tool,
    call.decision,
    call.outcome,
    call.code,
    call.durationMs,
  );
  if (call.arguments === undefined && call.result === undefined) return;
  const texts = [call.arguments, call.result];
  store.run(
    'INSERT INTO payloads VALUES (last_insert_rowid(), ?, ?, ?)',
    ...texts.map((text) => text?.slice(0, PAYLOAD_CHARACTERS) ?? null),
    flag(texts.some((text = '') => text.length > PAYLOAD_CHARACTERS)),
  );
}

function totalsByMinute(calls: Queued[]): Iterable<Total> {
  const totals = new Map<string, Total>();
  for (const call of calls) {
    const { at, brainId, accountId, connectionId, personal, decision, outcome } = call;
    const key = `${Math.floor(at / MINUTE_MS)} ${brainId} ${accountId} ${connectionId} ${personal}`;
    let total = totals.get(key);
    if (!total) {
      total = { first: call, calls: 0, failures: 0, timed: 0, totalMs: 0, longestMs: 0 };
      totals.set(key, total);
    }
    total.calls += 1;
    if (outcome !== 'ok' && outcome !== 'cancelled') total.failures += 1;
    // The time that a person takes to approve says nothing about a server.
    if (decision !== 'allowed' || (outcome !== 'ok' && outcome !== 'error')) continue;
    total.timed += 1;
    total.totalMs += call.durationMs;
    total.longestMs = Math.max(total.longestMs, call.durationMs);
  }
  return totals.values();
}

function addTotal(store: Store, { first, ...sums }: Total): void {
  for (const span of SPANS) {
    store.run(
      `INSERT INTO totals VALUES (@brainId, @span, @start, @accountId, @connectionId, @personal,
         @calls, @failures, @timed, @totalMs, @longestMs)
       ON CONFLICT DO UPDATE SET calls = calls + @calls, failures = failures + @failures,
         timed = timed + @timed, total_ms = total_ms + @totalMs,
         longest_ms = max(longest_ms, @longestMs)`,
      {
        ...sums,
        span,
        start: Math.floor(first.at / span) * span,
        brainId: first.brainId ?? '',
        accountId: first.accountId,
        connectionId: first.connectionId ?? '',
        personal: flag(first.personal),
      },
    );
  }
}
