import type { Migration } from '../migrate.ts';

export const lanes: Migration = {
  name: 'self-service and recipes',
  sql: ``,
};
