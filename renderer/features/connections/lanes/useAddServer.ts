import { type Action, useAction } from '#renderer/ui/useAction.ts';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import type { LaneProps } from './lane.ts';

export interface Addition {
  add: () => Promise<ConnectionDetail>;
  oauth: boolean;
}

/** Adds a server, and ends the lane. Run it in the click itself, which OAuth's popup needs. */
export function useAddServer({ onProbed }: LaneProps): Action<[Addition], void> {
  return useAction(async ({ add }: Addition) => {
    onProbed(await add());
  });
}
