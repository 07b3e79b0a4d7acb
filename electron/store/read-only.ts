import type { Store } from './store.ts';

/** `database.readonly` does not tell: a store that is opened to read may have a writable handle. */
export function isReadOnly({ database }: Store): boolean {
  return database.pragma('query_only', { simple: true }) === 1;
}
