import { useEffect, useState } from 'react';
import { call, isLostAccess, queryClient, refresh } from './queries.ts';

const POLL_MS = 5000;

function retryFailedReads(): Promise<void> {
  return queryClient.refetchQueries({
    type: 'active',
    predicate: ({ state }) => state.error !== null && !isLostAccess(state.error),
  });
}

/** Polls for changes. Returns why the screen cannot be trusted, or null while it can. */
export function useFreshness(): Error | null {
  const [failure, setFailure] = useState<Error | null>(null);

  useEffect(() => {
    let seen: string | null = null;
    let isPolling = false;

    async function poll(): Promise<void> {
      if (isPolling) return;
      isPolling = true;
      try {
        const { stamp } = await call('changes.poll', {});
        await (stamp === seen ? retryFailedReads() : refresh());
        seen = stamp;
        setFailure(null);
      } catch (error) {
        seen = null;
        setFailure(error as Error);
      } finally {
        isPolling = false;
      }
    }

    const pollNow = (): void => void poll();
    pollNow();
    const timer = setInterval(pollNow, POLL_MS);
    window.addEventListener('focus', pollNow);
    return () => {
      clearInterval(timer);
      window.removeEventListener('focus', pollNow);
    };
  }, []);

  return failure;
}
