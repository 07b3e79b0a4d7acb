import type { Migration } from '../migrate.ts';

export const oauth: Migration = {
  name: 'OAuth for connections',
  sql: `
    -- Each row says what may be shown of one secret while the vault is locked, and goes with it.
    CREATE TABLE oauth_sign_ins (
      version INTEGER PRIMARY KEY REFERENCES secrets ON DELETE CASCADE,
      issuer TEXT NOT NULL,
      scope TEXT NOT NULL,
      wanted_scope TEXT NOT NULL DEFAULT '',
      lapsed INTEGER NOT NULL DEFAULT 0
    ) STRICT;

    CREATE TABLE oauth_clients (
      version INTEGER PRIMARY KEY REFERENCES secrets ON DELETE CASCADE,
      issuer TEXT NOT NULL,
      client_id TEXT NOT NULL,
      has_secret INTEGER NOT NULL
    ) STRICT;
  `,
};
