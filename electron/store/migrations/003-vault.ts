import type { Migration } from '../migrate.ts';

export const vault: Migration = {
  name: 'the vault',
  sql: `
    -- One row, once a key exists. Only the right key opens key_check.
    CREATE TABLE vault (
      id TEXT NOT NULL,
      key_check BLOB NOT NULL,
      singleton INTEGER PRIMARY KEY CHECK (singleton = 1)
    ) STRICT;

    -- A slot with no wrapped key was removed by the owner, and does not come back by itself.
    CREATE TABLE vault_slots (
      kind TEXT PRIMARY KEY,
      wrapped BLOB,
      set_at INTEGER NOT NULL
    ) STRICT;

    -- With neither a connection nor an account, a secret is the installation's.
    -- A new value gets a new version, and no version is used twice.
    CREATE TABLE secrets (
      version INTEGER PRIMARY KEY AUTOINCREMENT,
      connection_id TEXT REFERENCES connections ON DELETE CASCADE,
      account_id TEXT REFERENCES accounts ON DELETE CASCADE,
      alias TEXT NOT NULL,
      name TEXT NOT NULL,
      set_at INTEGER NOT NULL,
      sealed BLOB NOT NULL,
      CHECK (connection_id IS NULL OR account_id IS NULL)
    ) STRICT;
    CREATE UNIQUE INDEX secrets_by_name
      ON secrets (ifnull(connection_id, ''), ifnull(account_id, ''), alias, name);
    CREATE INDEX secrets_by_owner ON secrets (connection_id, account_id, alias, name);
  `,
};
