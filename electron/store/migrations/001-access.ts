import type { Migration } from '../migrate.ts';

// Times are milliseconds since 1970. A `name_key` is its name, folded so that case does not count.
export const access: Migration = {
  name: 'accounts, Brains, devices and audit',
  sql: `
    CREATE TABLE accounts (
      id TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL UNIQUE,
      password_hash TEXT,
      is_owner INTEGER NOT NULL DEFAULT 0,
      disabled INTEGER NOT NULL DEFAULT 0,
      created_at INTEGER NOT NULL
    ) STRICT;
    CREATE UNIQUE INDEX one_installation_owner ON accounts (is_owner) WHERE is_owner;

    CREATE TABLE account_groups (
      account_id TEXT NOT NULL REFERENCES accounts,
      name TEXT NOT NULL,
      lapses_at INTEGER NOT NULL,
      PRIMARY KEY (account_id, name)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX groups_by_lapse ON account_groups (lapses_at);

    CREATE TABLE sessions (
      token_hash TEXT PRIMARY KEY,
      account_id TEXT NOT NULL REFERENCES accounts,
      expires_at INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE invitations (
      account_id TEXT PRIMARY KEY REFERENCES accounts,
      token_hash TEXT NOT NULL UNIQUE,
      expires_at INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE brains (
      id TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL UNIQUE,
      archived INTEGER NOT NULL DEFAULT 0,
      revision INTEGER NOT NULL DEFAULT 1
    ) STRICT;

    CREATE TABLE members (
      account_id TEXT NOT NULL REFERENCES accounts,
      brain_id TEXT NOT NULL REFERENCES brains,
      role TEXT NOT NULL CHECK (role IN ('reader', 'admin', 'owner')),
      PRIMARY KEY (account_id, brain_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX members_by_brain ON members (brain_id);
    CREATE UNIQUE INDEX one_brain_owner ON members (brain_id) WHERE role = 'owner';

    CREATE TABLE environments (
      id TEXT PRIMARY KEY,
      brain_id TEXT NOT NULL REFERENCES brains,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL,
      revision INTEGER NOT NULL DEFAULT 1,
      UNIQUE (brain_id, name_key)
    ) STRICT;

    -- A limit is no foreign key: it must outlive its profile, or the device would become unlimited.
    CREATE TABLE devices (
      id TEXT PRIMARY KEY,
      account_id TEXT NOT NULL REFERENCES accounts,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL,
      token_hash TEXT NOT NULL UNIQUE,
      limit_brain_id TEXT REFERENCES brains,
      limit_id TEXT,
      created_at INTEGER NOT NULL,
      revoked_at INTEGER
    ) STRICT;
    CREATE UNIQUE INDEX active_device_names ON devices (account_id, name_key)
      WHERE revoked_at IS NULL;

    CREATE TABLE pairings (
      code TEXT PRIMARY KEY,
      token_hash TEXT NOT NULL UNIQUE,
      name TEXT NOT NULL,
      expires_at INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE operations (
      id TEXT PRIMARY KEY,
      device_id TEXT NOT NULL REFERENCES devices,
      brain_id TEXT NOT NULL REFERENCES brains,
      kind TEXT NOT NULL CHECK (kind IN ('context', 'tool')),
      environment_id TEXT REFERENCES environments ON DELETE CASCADE,
      created_at INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX operations_by_device ON operations (device_id, brain_id, kind);

    CREATE TABLE audit (
      sequence INTEGER PRIMARY KEY AUTOINCREMENT,
      at INTEGER NOT NULL,
      brain_id TEXT,
      actor TEXT NOT NULL,
      via TEXT NOT NULL,
      action TEXT NOT NULL,
      target TEXT NOT NULL,
      detail TEXT NOT NULL,
      hash TEXT NOT NULL
    ) STRICT;
    CREATE INDEX audit_by_brain ON audit (brain_id, sequence);
  `,
};
