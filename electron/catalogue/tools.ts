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
  for (const tool of tools) {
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
}
