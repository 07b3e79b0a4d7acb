import type { Migration } from '../migrate.ts';

export const oidc: Migration = {
  name: 'sign-in through OIDC',
  sql: `
    -- At most one row. Each save gives it a new stamp, by which work under way notices a change.
    CREATE TABLE oidc_provider (
      name TEXT NOT NULL,
      issuer TEXT NOT NULL,
      client_id TEXT NOT NULL,
      scopes TEXT NOT NULL,
      groups_claim TEXT NOT NULL,
      stamp TEXT NOT NULL,
      revision INTEGER NOT NULL,
      singleton INTEGER PRIMARY KEY CHECK (singleton = 1)
    ) STRICT;

    -- A subject means something only under its issuer, so these rows go when that changes.
    CREATE TABLE oidc_links (
      account_id TEXT PRIMARY KEY REFERENCES accounts,
      subject TEXT NOT NULL UNIQUE,
      linked_at INTEGER NOT NULL,
      snapshot_at INTEGER,
      trouble TEXT
    ) STRICT;
  `,
};
