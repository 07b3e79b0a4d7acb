import type { ConnectionRow } from './connection-rows.ts';

/** A request may name one connection twice: by name, by id, or in another case. */
export function eachOnce(connections: ConnectionRow[]): ConnectionRow[] {
  return [...new Map(connections.map((connection) => [connection.id, connection])).values()];
}

export function onlyIn(these: ConnectionRow[], those: ConnectionRow[]): ConnectionRow[] {
  return these.filter(({ id }) => !those.some((other) => other.id === id));
}
