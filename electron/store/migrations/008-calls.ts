import type { Migration } from '../migrate.ts';

export const calls: Migration = {
  name: 'pausing calls, and the runtime’s settings',
  sql: ``,
};
