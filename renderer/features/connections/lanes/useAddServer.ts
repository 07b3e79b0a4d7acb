import { type Action, useAction } from '#renderer/ui/useAction.ts';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { useSignIn } from '../../oauth/useSignIn.ts';
import type { LaneProps } from './lane.ts';

export interface Addition {
  add: () => Promise<ConnectionDetail>;
  oauth: boolean;
}

/** Adds a server, and ends the lane. Run it in the click itself, which OAuth's popup needs. */
export function useAddServer({ scope, onProbed }: LaneProps): Action<[Addition], void> {
  const signIn = useSignIn(scope);
  const adding = useAction(async ({ add, oauth }: Addition) => {
    signIn.reset();
    const added = await (oauth ? signIn.run(add) : add());
    if (added) onProbed(added.id);
  });

  function reset(): void {
    adding.reset();
    signIn.reset();
  }
  return { ...adding, error: adding.error ?? signIn.error, reset };
}
