import type { Migration } from '../migrate.ts';

export const runtime: Migration = {
  name: 'idle servers, and the retention of the call log',
  sql: `
    CREATE TABLE runtime_settings (
      id INTEGER PRIMARY KEY CHECK (id = 1),
      idle_minutes INTEGER NOT NULL,
      retention_days INTEGER NOT NULL,
      retention_entries INTEGER NOT NULL
    ) STRICT;

    INSERT INTO runtime_settings VALUES (1, 10, 30, 1000000);
  `,
};
