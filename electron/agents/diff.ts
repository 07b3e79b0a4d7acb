import { filterText } from '#electron/catalogue/tool-filter.ts';
import type { AgentChange, CompiledConnection } from '#shared/contract/agents.ts';
import { connectionsOf, type Content } from './version-rows.ts';

function credentialsText({ alias, secrets, oauth }: CompiledConnection['credentials']): string {
  const held = [...secrets, ...(oauth ? ['OAuth sign-in'] : [])].join(', ') || 'none';
  return alias === null ? held : `${held}, under the alias ${alias}`;
}

function connectionChanges(
  before: CompiledConnection | undefined,
  after: CompiledConnection | undefined,
): AgentChange[] {
  const subject = `Connection "${(after ?? before)?.name}"`;
  const change = (of: string, text: (side: CompiledConnection) => string): AgentChange => ({
    subject: subject + of,
    before: before ? text(before) : null,
    after: after ? text(after) : null,
  });
  if (!before || !after) return [change('', ({ filter }) => filterText(filter))];
  return [
    change(': name', ({ name }) => name),
    change(': filter', ({ filter }) => filterText(filter)),
    change(': credentials', ({ credentials }) => credentialsText(credentials)),
  ];
}

/** With no `before`, all of `after` is new. */
export function changesBetween(before: Content | undefined, after: Content): AgentChange[] {
  const byId = (content?: Content): Map<string, CompiledConnection> =>
    new Map(content && connectionsOf(content).map((connection) => [connection.id, connection]));
  const [earlier, later] = [byId(before), byId(after)];
  const ids = [...new Set([...earlier.keys(), ...later.keys()])];
  const text = (subject: string, field: 'name' | 'instructions'): AgentChange => ({
    subject,
    before: before?.artifact[field] || null,
    after: after.artifact[field] || null,
  });
  return [
    text('Name', 'name'),
    text('Instructions', 'instructions'),
    ...ids.flatMap((id) => connectionChanges(earlier.get(id), later.get(id))),
  ].filter((change) => change.before !== change.after);
}
