import type { Context } from '#electron/dispatch/context.ts';
import { instant } from '#electron/store/values.ts';
import type { CallChart, CallTotals, Period } from '#shared/contract/activity.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { CallLog } from './call-log.ts';
import { requireView } from './log-reads.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from './settings.ts';

/** `span` names the totals that are read; a step is one or more of them. */
const SCALES: Record<Period, { span: number; stepMs: number; steps: number }> = {
  hour: { span: MINUTE_MS, stepMs: MINUTE_MS, steps: 60 },
  day: { span: HOUR_MS, stepMs: HOUR_MS, steps: 24 },
  week: { span: HOUR_MS, stepMs: 4 * HOUR_MS, steps: 42 },
  month: { span: DAY_MS, stepMs: DAY_MS, steps: 30 },
};

interface Sums {
  start: number;
  calls: number;
  failures: number;
  timed: number;
  totalMs: number;
  longestMs: number;
}

function totalOf(rows: Sums[]): CallTotals {
  const sum = (field: keyof Sums): number => rows.reduce((total, row) => total + row[field], 0);
  const timed = sum('timed');
  return {
    calls: sum('calls'),
    failures: sum('failures'),
    meanMs: timed > 0 ? sum('totalMs') / timed : null,
    longestMs: timed > 0 ? Math.max(...rows.map(({ longestMs }) => longestMs)) : null,
  };
}

export function chartCalls(
  context: Context,
  log: CallLog,
  query: Parsed<'activity.chart'>,
): CallChart {
  const { range, visible, bindings, oldest } = requireView(context, query);
  const { span, stepMs, steps } = SCALES[query.period];
  const end = (Math.floor(context.now / stepMs) + 1) * stepMs;
  const first = end - steps * stepMs;
  const rows =
    log.read()?.all<Sums>(
      `SELECT start, sum(calls) AS calls, sum(failures) AS failures, sum(timed) AS timed,
         sum(total_ms) AS totalMs, max(longest_ms) AS longestMs
       FROM totals WHERE ${range} AND span = @span AND start >= @since AND start < @end
         AND ${visible} AND (@connection IS NULL OR connection_id = @connection)
       GROUP BY start`,
      { ...bindings, span, since: Math.max(first, oldest - span + 1), end },
    ) ?? [];
  const byStep = Map.groupBy(rows, ({ start }) => Math.floor((start - first) / stepMs));
  const points = Array.from({ length: steps }, (_, step) => ({
    start: instant(first + step * stepMs),
    ...totalOf(byStep.get(step) ?? []),
  }));
  return { stepMs, points, total: totalOf(rows) };
}
