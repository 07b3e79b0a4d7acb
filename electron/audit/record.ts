import type { Account, Caller } from '#electron/dispatch/caller.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import { appendAudit } from '#electron/store/audit-chain.ts';
import type { Store } from '#electron/store/store.ts';

/** Who made a change, and by which way in. The service itself acts with no account. */
export interface Acting extends Moment {
  caller: { via: Caller['via'] | 'service'; account: Pick<Account, 'name'> | null };
}

/** For what the service does by itself, now. */
export function asService({ store, clock }: { store: Store; clock: () => number }): Acting {
  return { store, now: clock(), caller: { via: 'service', account: null } };
}

interface AuditSubject {
  /** Left out for a change to the installation. */
  brainId?: string | null;
  target: string;
  /** Metadata only: names and switches, never a setting's value, an address or a secret. */
  detail?: object;
}

/** Appends to the audit chain, in the transaction of the change that it records. */
export function audit({ store, now, caller }: Acting, action: string, subject: AuditSubject): void {
  if (!store.database.inTransaction) throw new Error(`${action} is audited outside its change`);
  appendAudit(store, {
    at: now,
    brainId: subject.brainId ?? null,
    actor: caller.account?.name ?? '',
    via: caller.via,
    action,
    target: subject.target,
    detail: JSON.stringify(subject.detail ?? {}),
  });
}

/** The names of the fields in which `after` differs from `before`. */
export function changedFields<Fields extends object>(before: Fields, after: Fields): string[] {
  const fields = Object.keys(after) as (keyof Fields & string)[];
  return fields.filter((field) => before[field] !== after[field]);
}
