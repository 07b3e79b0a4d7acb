import type { Migration } from '../migrate.ts';

export const hosts: Migration = {
  name: 'connected hosts',
  sql: ``,
};
