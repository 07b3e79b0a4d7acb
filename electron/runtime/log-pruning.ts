import type { Store } from '#electron/store/store.ts';
import type { ActivitySettings } from '#shared/contract/activity.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from './settings.ts';

const STEP_ROWS = 500;

/** How long totals of each span are of use to a chart. */
const TOTALS_KEPT = [
  [MINUTE_MS, 2 * HOUR_MS],
  [HOUR_MS, 8 * DAY_MS],
  [DAY_MS, Infinity],
] as const;

/** Steps from one Brain to the next in the key, where DISTINCT would read every row. */
function brainsIn(store: Store): string[] {
  return store.column(
    `WITH RECURSIVE brains (id) AS (
       SELECT min(brain_id) FROM totals
       UNION ALL
       SELECT (SELECT min(brain_id) FROM totals WHERE brain_id > id) FROM brains WHERE id NOT NULL)
     SELECT id FROM brains WHERE id NOT NULL`,
  );
}

function pruneCalls(store: Store, cutoff: number, entries: number): number {
  const surplus = store.run(
    `DELETE FROM calls WHERE id IN (
       SELECT id FROM calls WHERE id <= (SELECT max(id) FROM calls) - ? LIMIT ${STEP_ROWS})`,
    entries,
  );
  if (surplus > 0) return surplus;
  for (const brainId of brainsIn(store)) {
    const expired = store.run(
      `DELETE FROM calls WHERE id IN (
         SELECT id FROM calls WHERE brain_id = ? AND at < ? LIMIT ${STEP_ROWS})`,
      brainId,
      cutoff,
    );
    if (expired > 0) return expired;
  }
  return 0;
}

function pruneTotals(store: Store, cutoff: number, now: number): number {
  for (const brainId of brainsIn(store)) {
    for (const [span, kept] of TOTALS_KEPT) {
      const removed = store.run(
        `DELETE FROM totals WHERE brain_id = @brainId AND span = @span AND start <= @last
           AND start = (SELECT min(start) FROM totals WHERE brain_id = @brainId AND span = @span)`,
        { brainId, span, last: Math.max(cutoff, now - kept) - span },
      );
      if (removed > 0) return removed;
    }
  }
  return 0;
}

/** Removes a little of what is past the retention. Says whether there may be more. */
export function pruneStep(store: Store, settings: ActivitySettings, now: number): boolean {
  const cutoff = now - settings.retentionDays * DAY_MS;
  return store.transaction(
    () =>
      pruneCalls(store, cutoff, settings.retentionEntries) > 0 ||
      pruneTotals(store, cutoff, now) > 0,
  );
}
