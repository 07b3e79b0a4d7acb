import { openConsent } from '#renderer/app/consent.ts';
import { change } from '#renderer/app/queries.ts';
import { toastError } from '#renderer/ui/toast.ts';
import { type Action, useAction } from '#renderer/ui/useAction.ts';
import type { Scope } from '../connections/scope.ts';

interface Added {
  id: string;
}

/**
 * Adds a connection and opens its consent page, on one click. Call `run` in the click itself,
 * before any `await`. Once `add` has succeeded, `run` gives its connection whatever else happens:
 * go on to its detail, which follows the sign-in and offers it again.
 */
export function useSignIn(scope: Scope): Action<[add: () => Promise<Added>], Added> {
  return useAction(async (add: () => Promise<Added>) => {
    let added: Added | undefined;
    try {
      const reply = await openConsent(async () => {
        added = await add();
        return { added, ...(await change('oauth.begin', { ...scope, connection: added.id })) };
      });
      return reply.added;
    } catch (error) {
      if (!added) throw error;
      toastError(error as Error);
      return added;
    }
  });
}
