import type { Store } from '#electron/store/store.ts';

/** Works out which tools a connection offers. Run it after any change to what that depends on. */
export function refreshOffer(store: Store, connectionId: string): void {
  store.run('DELETE FROM offered_tools WHERE connection_id = ?', connectionId);
  const count = store.run(
    `INSERT INTO offered_tools (connection_id, position, tool_id)
     SELECT connections.id, row_number() OVER (ORDER BY tools.name) - 1, tools.id
     FROM connections JOIN tools USING (definition_id) WHERE connections.id = ?`,
    connectionId,
  );
  store.run('UPDATE connections SET tool_count = ? WHERE id = ?', count, connectionId);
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
