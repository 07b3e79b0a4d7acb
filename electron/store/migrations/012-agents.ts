import type { Migration } from '../migrate.ts';

export const agents: Migration = {
  name: 'Agents and their versions',
  sql: ``,
};
