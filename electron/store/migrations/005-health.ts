import type { Migration } from '../migrate.ts';

export const health: Migration = {
  name: 'health, drift, filters and approval policies',
  sql: `
    ALTER TABLE connections ADD COLUMN health TEXT NOT NULL DEFAULT 'unknown';
    ALTER TABLE connections ADD COLUMN checked_at INTEGER;
    ALTER TABLE connections ADD COLUMN drift_count INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE connections ADD COLUMN approves_first_listing INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE connections ADD COLUMN filter_mode TEXT NOT NULL DEFAULT 'all';
    ALTER TABLE connections ADD COLUMN approval TEXT NOT NULL DEFAULT 'never';
    ALTER TABLE connections ADD COLUMN timeout_seconds INTEGER NOT NULL DEFAULT 600;
    ALTER TABLE connections ADD COLUMN log_payloads INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE connections ADD COLUMN health_cause TEXT;

    -- What a connection's server listed when it was last reached. None of it is approved.
    CREATE TABLE listings (
      connection_id TEXT PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
      digest TEXT NOT NULL,
      has_resources INTEGER NOT NULL,
      has_prompts INTEGER NOT NULL,
      set_aside TEXT NOT NULL
    ) STRICT;

    CREATE TABLE listed_tools (
      connection_id TEXT NOT NULL REFERENCES listings ON DELETE CASCADE,
      name TEXT NOT NULL,
      fingerprint TEXT NOT NULL,
      json TEXT NOT NULL,
      PRIMARY KEY (connection_id, name)
    ) STRICT;

    -- Tools of the definition whose absence was accepted for one connection.
    CREATE TABLE retired_tools (
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      name TEXT NOT NULL,
      PRIMARY KEY (connection_id, name)
    ) STRICT, WITHOUT ROWID;

    -- The allow-list or the block-list, as filter_mode says.
    CREATE TABLE filter_names (
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      name TEXT NOT NULL,
      PRIMARY KEY (connection_id, name)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE approval_overrides (
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      name TEXT NOT NULL,
      mode TEXT NOT NULL,
      PRIMARY KEY (connection_id, name)
    ) STRICT, WITHOUT ROWID;
  `,
};
