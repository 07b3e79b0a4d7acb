import { toolFingerprint } from '#electron/manifests/fingerprint.ts';
import type { Store } from '#electron/store/store.ts';
import type { Tool } from '#shared/manifest.ts';

export type ToolOwner = { definitionId: string } | { connectionId: string };

function ownership(owner: ToolOwner): [column: string, id: string] {
  return 'definitionId' in owner
    ? ['definition_id', owner.definitionId]
    : ['connection_id', owner.connectionId];
}

/** In the order in which they were approved. */
export function approvedTools(store: Store, owner: ToolOwner): Tool[] {
  const [column, id] = ownership(owner);
  return store
    .column<string>(`SELECT json FROM tools WHERE ${column} = ? ORDER BY id`, id)
    .map((json) => JSON.parse(json) as Tool);
}

/** Follow this with `refreshOffer` for each connection that it concerns. */
export function replaceTools(store: Store, owner: ToolOwner, tools: Tool[]): void {
  const [column, id] = ownership(owner);
  store.run(`DELETE FROM tools WHERE ${column} = ?`, id);
  for (const tool of tools) addTool(store, owner, tool);
}

export function addTool(store: Store, owner: ToolOwner, tool: Tool): void {
  const [column, id] = ownership(owner);
  // Discovery names a tool's connection in this field, and no server may pose as another.
  const json = JSON.stringify({ ...tool, connection: undefined });
  store.run(
    `INSERT INTO tools (${column}, name, fingerprint, json) VALUES (?, ?, ?, ?)`,
    id,
    tool.name,
    toolFingerprint(tool),
    json,
  );
}

/** The rows of `tools` that count for the connection `@id`: its own, and its definition's others. */
export const APPROVED = `(connection_id = @id OR (
  definition_id = (SELECT definition_id FROM connections WHERE id = @id)
  AND name NOT IN (SELECT name FROM tools WHERE connection_id = @id)
  AND name NOT IN (SELECT name FROM retired_tools WHERE connection_id = @id)))`;

/** A connection's approved tools, by name, whether or not it offers them. */
export function approvedFor(store: Store, id: string): Tool[] {
  return store
    .column<string>(`SELECT json FROM tools WHERE ${APPROVED} ORDER BY name`, { id })
    .map((json) => JSON.parse(json) as Tool);
}
