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
