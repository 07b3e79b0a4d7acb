import { useInfiniteQuery } from '@tanstack/react-query';
import type { Client } from '#shared/client.ts';
import type { LogPage } from '#shared/full-page.ts';
import { call, type Read, readOf } from './queries.ts';

const PAGE_SIZE = 50;

export interface Log<Page> extends Read<Page[]> {
  /** Null once the oldest entry is shown. */
  readOlder: (() => void) | null;
  isReadingOlder: boolean;
}

/** Reads a log from its newest entry, a page at a time, and stays fresh. */
export function useLog<Selection, Page extends LogPage>(
  name: string,
  readPage: (call: Client, from: Selection, limit: number, signal: AbortSignal) => Promise<Page>,
  selection: Selection,
): Log<Page> {
  const query = useInfiniteQuery({
    queryKey: [name, selection],
    queryFn: ({ pageParam: before, signal }) =>
      readPage(call, { ...selection, before }, PAGE_SIZE, signal),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages,
  });
  return {
    ...readOf(query),
    readOlder: query.hasNextPage ? () => void query.fetchNextPage() : null,
    isReadingOlder: query.isFetchingNextPage,
  };
}
