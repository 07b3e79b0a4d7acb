import type { ConnectionDetail } from '#shared/contract/connections.ts';
import type { Scope } from '../scope.ts';

export interface LaneProps {
  scope: Scope;
  /** Ends the lane. The dialog then offers the next step. */
  onAdded: (connection: ConnectionDetail) => void;
  /** Ends a lane whose connection was probed. The dialog closes on that connection's detail. */
  onProbed: (connectionId: string) => void;
  onClose: () => void;
  /** Switches to another lane, by its key in `LANES`. */
  onLane: (lane: string) => void;
}
