import { Serialised } from '#electron/dispatch/reply.ts';
import type { Store } from '#electron/store/store.ts';
import { named } from '#electron/store/values.ts';
import type { Output } from '#shared/contract/index.ts';
import type { ApprovedTool } from './outlet.ts';
import { type Reach, requireRoute } from './reach.ts';

/** The stored JSON under the exposed name. It is never parsed here. */
function exposedJson(store: Store, exposedName: string, { id }: ApprovedTool): string {
  const renamed = `SELECT json_set(json, '$.name', ?) FROM tools WHERE id = ?`;
  return store.column<string>(renamed, exposedName, id).join('');
}

export function listTools(
  store: Store,
  { outlets, instructions }: Reach,
): Serialised<Output<'tools.list'>> {
  const tools = [...outlets.values()]
    .flatMap((outlet) => outlet.offered())
    .map(([exposedName, tool]) => exposedJson(store, exposedName, tool));
  const rest = instructions ? `,"instructions":${JSON.stringify(instructions)}` : '';
  return new Serialised(`{"tools":[${tools.join(',')}]${rest}}`);
}

export function describeTool(
  store: Store,
  reach: Reach,
  exposedName: string,
): Serialised<Output<'tools.describe'>> {
  const { outlet, tool } = requireRoute(reach, exposedName);
  outlet.requireEnabled();
  outlet.requireOffered(tool);
  const rest: Omit<Output<'tools.describe'>, 'tool'> = {
    connection: named(outlet.connection),
    originalName: tool.name,
    approval: tool.approval,
  };
  const json = exposedJson(store, exposedName, tool);
  return new Serialised(`{"tool":${json},${JSON.stringify(rest).slice(1)}`);
}
