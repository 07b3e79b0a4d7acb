import type { Client } from './client.ts';
import type { ActivitySettings, CallPage, CallSelection } from './contract/activity.ts';
import { fullPage } from './full-page.ts';
import { count } from './words.ts';

export function fullCallPage(
  call: Client,
  selection: CallSelection,
  limit: number,
  signal?: AbortSignal,
): Promise<CallPage> {
  return fullPage((stretch) => call('activity.log', { ...selection, ...stretch }), limit, signal);
}

export function durationText(ms: number): string {
  if (ms < 10) return `${ms.toFixed(1)} ms`;
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function retentionText({ retentionDays, retentionEntries }: ActivitySettings): string {
  const days = count(retentionDays, 'day');
  return `Calls are kept for ${days}, up to ${retentionEntries.toLocaleString('en')} entries.`;
}

export function lostText(lost: number): string {
  return `The log lacks ${lost.toLocaleString('en')} of the calls since the service started: they could not be written. Check the free space on the disk, and service.log in the data folder.`;
}
