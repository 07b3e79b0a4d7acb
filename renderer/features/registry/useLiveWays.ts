import { useEffect, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import type { CommunityServer, EntryWay } from '#shared/contract/registry.ts';

interface LiveWays {
  ways?: EntryWay[];
  error: Error | null;
}

/** Reads the live entry once. A read that stayed fresh would ask the registry at every change. */
export function useLiveWays({ name, fingerprint }: CommunityServer): LiveWays {
  const [live, setLive] = useState<LiveWays>({ error: null });
  useEffect(() => {
    call('registry.entry', { server: name, fingerprint }).then(
      ({ ways }) => setLive({ ways, error: null }),
      (error: unknown) => setLive({ error: error as Error }),
    );
  }, [name, fingerprint]);
  return live;
}
