import type { Migration } from '../migrate.ts';

export const vault: Migration = {
  name: 'the vault',
  sql: ``,
};
