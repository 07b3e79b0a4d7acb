import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { call } from '#renderer/app/queries.ts';
import type { CommunityResults, MirrorState } from '#shared/contract/registry.ts';

/** A sync moves faster than the five-second poll. */
const PROGRESS_MS = 1000;

/** Keeps the last results on screen while the next are read, and follows a sync as it goes. */
export function useCommunitySearch(text: string): UseQueryResult<CommunityResults> {
  return useQuery({
    queryKey: ['registry.search', text],
    queryFn: () => call('registry.search', { text }),
    placeholderData: keepPreviousData,
    gcTime: 0,
    refetchInterval: ({ state }) => state.data?.mirror.syncing === true && PROGRESS_MS,
  });
}

export function useMirror(isSyncing: boolean): UseQueryResult<MirrorState> {
  return useQuery({
    queryKey: ['registry.status'],
    queryFn: () => call('registry.status', {}),
    refetchInterval: ({ state }) => (isSyncing || state.data?.syncing === true) && PROGRESS_MS,
  });
}
