import type { Migration } from '../migrate.ts';

export const oauth: Migration = {
  name: 'OAuth for connections',
  sql: ``,
};
