import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { count } from '#shared/words.ts';
import { kindOf } from '../connectors/words.ts';

/** The line under a connection's name. Most are named after their connector, which is not repeated. */
export function summaryOf(connection: ConnectionSummary): string {
  const { name, definition, transport, environment, toolCount } = connection;
  const source = definition.name === name ? kindOf(transport) : definition.name;
  return [source, environment?.name, count(toolCount, 'tool')].filter(Boolean).join(' · ');
}
