import {
  type Query,
  QueryCache,
  QueryClient,
  skipToken,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Client } from '#shared/client.ts';
import type { Contract, Input, MethodName, Output } from '#shared/contract/index.ts';
import { type Action, useAction } from '../ui/useAction.ts';
import { isRefusal, send } from './client.ts';

const SESSION = 'session.state';

type ReadMethod = {
  [M in MethodName]: Contract[M]['effect'] extends 'read' ? M : never;
}[MethodName];

export interface Read<T> {
  /** Undefined while loading, and from a failed refresh until one succeeds. */
  data: T | undefined;
  error: Error | null;
  /** For `Loaded`, which keeps open editors alive through a passing failure. */
  lastData: T | undefined;
  reload: () => void;
}

export function isLostAccess(error: unknown): boolean {
  return isRefusal(error, 'forbidden', 'not_found', 'unauthenticated');
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, query) {
      if (isLostAccess(error)) query.setState({ data: undefined });
    },
  }),
  // The poll decides when to read again. The service is local, so being offline changes nothing.
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      retry: false,
      networkMode: 'always',
      refetchOnWindowFocus: false,
    },
  },
});

// The poll cannot see the hosts' files change, so they are read whenever someone looks.
for (const method of ['host.list', 'host.preview'] satisfies MethodName[]) {
  queryClient.setQueryDefaults([method], { staleTime: 0, refetchOnWindowFocus: true });
}

/** Calls a method once, with no cache. A lost session leads back to sign-in. */
export const call: Client = async (method, input) => {
  try {
    return await send(method, input);
  } catch (error) {
    if (isRefusal(error, 'unauthenticated') && method !== SESSION) {
      void queryClient.invalidateQueries({ queryKey: [SESSION] });
    }
    throw error;
  }
};

/** The `meta` of a read that only a person repeats. A change neither starts nor stops it. */
export const ON_REQUEST = { isOnRequest: true };

function followsChanges({ meta }: Query): boolean {
  return !meta?.isOnRequest;
}

/** Reads again whatever is on screen, and forgets the rest. */
export async function refresh(): Promise<void> {
  queryClient.removeQueries({ type: 'inactive' });
  // A first read that is still under way would otherwise be kept, although it may predate the change.
  await queryClient.cancelQueries({ predicate: followsChanges });
  await queryClient.invalidateQueries({ predicate: followsChanges });
}

export function forgetAccountData(): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION });
}

/** Calls a method, and settles once the screen shows its effect, or what made it `stale`. */
export const change: Client = async (method, input) => {
  try {
    return await call(method, input);
  } finally {
    await refresh();
  }
};

export function readOf<T>({ data, error, refetch }: UseQueryResult<T>): Read<T> {
  return { data: error ? undefined : data, error, lastData: data, reload: () => void refetch() };
}

/** Reads, and stays fresh. With a null input it waits. */
export function useRead<M extends ReadMethod>(method: M, input: Input<M> | null): Read<Output<M>> {
  const query = useQuery<Output<M>>({
    queryKey: [method, input],
    queryFn: input === null ? skipToken : () => call(method, input),
  });
  return readOf(query);
}

export function useChange<M extends MethodName>(method: M): Action<[Input<M>], Output<M>> {
  return useAction((input: Input<M>) => change(method, input));
}
