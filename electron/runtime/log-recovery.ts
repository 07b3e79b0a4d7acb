import type { Store } from '#electron/store/store.ts';
import { type Queued, writeCalls } from './log-writes.ts';

/** Replaces the entries that will stand for the calls under way, should the service be killed. */
export function saveUnderWay(store: Store, calls: Queued[]): void {
  store.run('DELETE FROM under_way');
  for (const call of calls) store.run('INSERT INTO under_way VALUES (?)', JSON.stringify(call));
}

/** Logs the calls whose end the last service did not live to see. */
export function recoverUnderWay(store: Store): void {
  const left = store.column<string>('SELECT entry FROM under_way');
  if (left.length === 0) return;
  store.transaction(() => {
    const calls = left.map((entry) => JSON.parse(entry) as Queued);
    writeCalls(store, calls);
    saveUnderWay(store, []);
  });
}
