import type { Migration } from '../migrate.ts';

export const health: Migration = {
  name: 'health, drift, filters and approval policies',
  sql: ``,
};
