import type { Migration } from '../migrate.ts';

export const hosts: Migration = {
  name: 'connected hosts',
  sql: `
    CREATE TABLE host_links (
      file TEXT PRIMARY KEY,
      host TEXT NOT NULL,
      device_id TEXT NOT NULL REFERENCES devices,
      kind TEXT NOT NULL CHECK (kind IN ('profile', 'agent')),
      offered_name TEXT NOT NULL,
      replaced TEXT NOT NULL,
      backup TEXT,
      written_stamp TEXT,
      connected_at INTEGER NOT NULL
    ) STRICT;
  `,
};
