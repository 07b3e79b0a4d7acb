import type { Store } from '#electron/store/store.ts';
import { APPROVED } from './tools.ts';

const IS_LISTED = 'EXISTS (SELECT 1 FROM listings WHERE connection_id = @id)';
const LISTED = 'SELECT name, fingerprint FROM listed_tools WHERE connection_id = @id';

// With `all` there are no names, so it reads as an empty block-list.
const PASSES_FILTER = `(name IN (SELECT name FROM filter_names WHERE connection_id = @id))
  = (SELECT filter_mode = 'allow' FROM connections WHERE id = @id)`;

const DRIFT_COUNT = `SELECT count(DISTINCT name) FROM (
  SELECT name FROM (SELECT name, fingerprint FROM tools WHERE ${APPROVED} UNION ALL ${LISTED})
  WHERE ${IS_LISTED} GROUP BY name, fingerprint HAVING count(*) = 1)`;

const OFFERED_BYTES = `SELECT coalesce(sum(octet_length(json)), 0)
  FROM offered_tools JOIN tools ON tools.id = tool_id WHERE offered_tools.connection_id = @id`;

/**
 * Works out which tools a connection offers: those that are approved, that the server last listed
 * unchanged, and that pass the filter. Run it after any change to one of the three.
 */
export function refreshOffer(store: Store, id: string): void {
  store.run('DELETE FROM offered_tools WHERE connection_id = ?', id);
  const count = store.run(
    `INSERT INTO offered_tools (connection_id, position, tool_id)
     SELECT @id, row_number() OVER (ORDER BY name) - 1, id FROM tools
     WHERE ${APPROVED} AND (NOT ${IS_LISTED} OR (name, fingerprint) IN (${LISTED}))
       AND ${PASSES_FILTER}`,
    { id },
  );
  store.run(
    `UPDATE connections SET tool_count = @count, tool_bytes = (${OFFERED_BYTES}),
       drift_count = (${DRIFT_COUNT}) WHERE id = @id`,
    { id, count },
  );
}

export function offeredNames(store: Store, connectionId: string): string[] {
  return store.column(
    `SELECT name FROM offered_tools JOIN tools ON tools.id = tool_id
     WHERE offered_tools.connection_id = ? ORDER BY position`,
    connectionId,
  );
}

/** The stored JSON of `count` of a connection's offered tools, from position `from`. */
export function offeredTools(
  store: Store,
  connectionId: string,
  from: number,
  count: number,
): string[] {
  return store.column(
    `SELECT json FROM offered_tools JOIN tools ON tools.id = tool_id
     WHERE offered_tools.connection_id = ? AND position >= ? AND position < ? ORDER BY position`,
    connectionId,
    from,
    from + count,
  );
}
