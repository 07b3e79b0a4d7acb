import type { Migration } from '../migrate.ts';

export const registry: Migration = {
  name: 'the community registry’s settings',
  sql: ``,
};
