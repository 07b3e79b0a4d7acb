import { useViewer } from '#renderer/app/viewer.ts';
import type { Member } from '#shared/contract/brains.ts';

/** An admin may name a new owner for a Brain whose owner is disabled. */
export function useMayTakeOver(members: Member[]): boolean {
  return useViewer().isAdmin && members.some(({ role, disabled }) => role === 'owner' && disabled);
}
