import type { Moment } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import type { HealthState } from '#shared/contract/connections.ts';

export interface Verdict {
  state: Exclude<HealthState, 'unknown'>;
  cause: string | null;
}

export function saveHealth({ store, now }: Moment, connectionId: string, verdict: Verdict): void {
  store.run(
    `UPDATE connections SET health = @state, health_cause = @cause, checked_at = @now
     WHERE id = @connectionId`,
    { ...verdict, now, connectionId },
  );
}

/** For when every secret is about to be dropped. */
export function resetHealthOfSecretHolders(store: Store): void {
  const holders = store.column<string>(
    'SELECT DISTINCT connection_id FROM secrets WHERE connection_id IS NOT NULL',
  );
  for (const id of holders) resetHealth(store, id);
}

/** A check says nothing about another configuration. The cached tools stay. */
export function resetHealth(store: Store, connectionId: string): void {
  store.run(
    `UPDATE connections SET health = 'unknown', health_cause = NULL, checked_at = NULL WHERE id = ?`,
    connectionId,
  );
}
