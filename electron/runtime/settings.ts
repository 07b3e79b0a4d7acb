import { requireOwner } from '#electron/access/account-rows.ts';
import { audit, changedFields } from '#electron/audit/record.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import type { ActivitySettings } from '#shared/contract/activity.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function readSettings(store: Store): ActivitySettings {
  return store.get(
    `SELECT idle_minutes AS idleMinutes, retention_days AS retentionDays,
       retention_entries AS retentionEntries FROM runtime_settings`,
  ) as ActivitySettings;
}

export function changeSettings(
  context: Context,
  changes: Partial<ActivitySettings>,
): ActivitySettings {
  requireOwner(context, 'change how long servers idle and calls are kept');
  const current = readSettings(context.store);
  const settings = {
    idleMinutes: changes.idleMinutes ?? current.idleMinutes,
    retentionDays: changes.retentionDays ?? current.retentionDays,
    retentionEntries: changes.retentionEntries ?? current.retentionEntries,
  };
  if (changedFields(current, settings).length === 0) return settings;
  context.store.run(
    `UPDATE runtime_settings SET idle_minutes = @idleMinutes, retention_days = @retentionDays,
       retention_entries = @retentionEntries`,
    settings,
  );
  audit(context, 'activity.configure', { target: 'activity', detail: settings });
  return settings;
}
