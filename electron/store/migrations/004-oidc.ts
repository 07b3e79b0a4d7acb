import type { Migration } from '../migrate.ts';

export const oidc: Migration = {
  name: 'sign-in through OIDC',
  sql: ``,
};
