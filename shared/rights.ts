import { type Right, RIGHTS, type Rights, type RightsSource } from './contract/grants.ts';

export const RIGHT_NAMES: Record<Right, string> = { use: 'Use', manage: 'Manage', share: 'Share' };

export function rightsText(rights: Partial<Rights>): string {
  const held = RIGHTS.filter((right) => rights[right]);
  return held.map((right) => RIGHT_NAMES[right]).join(', ') || 'no rights';
}

export function originText({ kind, group }: RightsSource): string {
  return {
    user: 'a direct grant',
    group: `the group ${group}`,
    everyone: 'the grant to all members',
    workflow: 'the grant to this version',
    admin: 'the admin role',
  }[kind];
}
