import { requireOwner } from '#electron/access/account-rows.ts';
import { audit } from '#electron/audit/record.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { CallsState } from '#shared/contract/calls.ts';
import { Refusal } from '#shared/errors.ts';

export function pauseOf(store: Store): CallsState['paused'] {
  const row = store.get<{ actor: string; since: number }>('SELECT actor, since FROM pause');
  return row ? { by: row.actor, since: instant(row.since) } : null;
}

export function requireUnpaused(store: Store): void {
  if (!pauseOf(store)) return;
  throw new Refusal(
    'forbidden',
    'All calls are paused. The installation owner can resume them in the app, or with "braincat resume".',
  );
}

export function setPaused(context: Context, paused: boolean): void {
  const { store, caller, now } = context;
  requireOwner(context, 'pause or resume all calls');
  if (paused === !!pauseOf(store)) return;
  if (paused) store.run('INSERT INTO pause VALUES (?, ?)', caller.account.name, now);
  else store.run('DELETE FROM pause');
  audit(context, paused ? 'calls.pause' : 'calls.resume', { target: 'calls' });
}
