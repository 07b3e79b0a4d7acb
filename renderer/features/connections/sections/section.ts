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

export type Subject = Pick<SectionProps, 'scope' | 'connection'>;

/** Names the connection in the input of any `connection.*` method. */
export function placeOf({ scope, connection }: Subject): Scope & { connection: string } {
  return { ...scope, connection: connection.id };
}
