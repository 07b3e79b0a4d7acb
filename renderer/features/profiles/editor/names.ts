import type { Named } from '#shared/contract/fields.ts';

/** How an editor shows a choice that someone else has changed. */
export function namesOf(ids: string[], among: Named[]): string {
  const names = ids.map((id) => among.find((named) => named.id === id)?.name ?? '(deleted)');
  return names.join(', ') || 'None';
}
