import type { ConnectionDetail } from '#shared/contract/connections.ts';
import type { Scope } from '../scope.ts';

/** What each part of a connection's detail is given. One with nothing to show returns null. */
export interface SectionProps {
  scope: Scope;
  connection: ConnectionDetail;
  /** False for a reader, and in an archived Brain. */
  canChange: boolean;
  /** Opens the editor. */
  onEdit: () => void;
}

/** Names the connection in the input of any `connection.*` method. */
export function placeOf({
  scope,
  connection,
}: Pick<SectionProps, 'scope' | 'connection'>): Scope & { connection: string } {
  return { ...scope, connection: connection.id };
}
