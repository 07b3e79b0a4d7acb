import type { Migration } from '../migrate.ts';

export const workflows: Migration = {
  name: 'Workflows, their versions and runs',
  sql: ``,
};
