import type { Role } from '#shared/contract/brains.ts';

export const ROLES: Record<Role, { label: string; description: string }> = {
  reader: { label: 'Reader', description: 'Has only the rights that are granted to them.' },
  admin: {
    label: 'Admin',
    description:
      'Manages connections, tool groups, grants and members. Using tools still needs a grant.',
  },
  owner: {
    label: 'Owner',
    description: 'An admin who can also rename, archive and transfer the Brain.',
  },
};

/** Ownership is transferred, never set. */
export const SETTABLE_ROLES = ['reader', 'admin'] as const;

export type SettableRole = (typeof SETTABLE_ROLES)[number];
