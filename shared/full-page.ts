export interface LogPage {
  entries: unknown[];
  /** What to pass as `before` for older entries. Null at the end. */
  next: number | null;
}

/** Reads on until the page is full or the log ends, since one request searches only a stretch. */
export async function fullPage<Page extends LogPage>(
  read: (stretch: { before?: number; limit: number }) => Promise<Page>,
  limit: number,
  signal?: AbortSignal,
): Promise<Page> {
  const page = await read({ limit });
  while (page.next !== null && page.entries.length < limit) {
    signal?.throwIfAborted();
    const { entries, next } = await read({ before: page.next, limit: limit - page.entries.length });
    page.entries.push(...entries);
    page.next = next;
  }
  return page;
}
