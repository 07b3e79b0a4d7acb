import type { Migration } from '../migrate.ts';

export const catalogue: Migration = {
  name: 'definitions, connections, profiles and grants',
  sql: `
    -- Installation-wide, unless brain_id or account_id says who alone can see it.
    CREATE TABLE definitions (
      id TEXT PRIMARY KEY,
      key TEXT NOT NULL UNIQUE COLLATE NOCASE,
      brain_id TEXT REFERENCES brains,
      account_id TEXT REFERENCES accounts,
      name TEXT NOT NULL,
      transport TEXT NOT NULL,
      enabled INTEGER NOT NULL DEFAULT 1,
      allow_personal INTEGER NOT NULL DEFAULT 0,
      revision INTEGER NOT NULL DEFAULT 1,
      updated_at INTEGER NOT NULL,
      hash TEXT NOT NULL,
      head TEXT NOT NULL
    ) STRICT;

    -- scope_id is the Brain or, for a personal connection, the account.
    CREATE TABLE connections (
      id TEXT PRIMARY KEY,
      scope_id TEXT NOT NULL,
      personal INTEGER NOT NULL,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL,
      slug TEXT NOT NULL,
      definition_id TEXT NOT NULL REFERENCES definitions,
      environment_id TEXT REFERENCES environments,
      enabled INTEGER NOT NULL DEFAULT 1,
      restricted INTEGER NOT NULL DEFAULT 0,
      tool_count INTEGER NOT NULL DEFAULT 0,
      revision INTEGER NOT NULL DEFAULT 1,
      misfit TEXT,
      description TEXT NOT NULL DEFAULT '',
      target TEXT NOT NULL DEFAULT '',
      public_only INTEGER NOT NULL DEFAULT 1,
      placement TEXT NOT NULL DEFAULT 'central',
      runner TEXT,
      credential_alias TEXT,
      settings TEXT NOT NULL DEFAULT '{}',
      UNIQUE (scope_id, name_key),
      UNIQUE (scope_id, slug)
    ) STRICT;
    CREATE INDEX connections_by_definition ON connections (definition_id);
    CREATE INDEX connections_by_environment ON connections (environment_id);

    -- Approved tools: a definition's, or those accepted for one connection.
    CREATE TABLE tools (
      id INTEGER PRIMARY KEY,
      definition_id TEXT REFERENCES definitions ON DELETE CASCADE,
      connection_id TEXT REFERENCES connections ON DELETE CASCADE,
      name TEXT NOT NULL,
      fingerprint TEXT NOT NULL,
      json TEXT NOT NULL,
      CHECK ((definition_id IS NULL) <> (connection_id IS NULL)),
      UNIQUE (definition_id, name),
      UNIQUE (connection_id, name)
    ) STRICT;

    -- What each connection offers, numbered, so that any page of discovery is one range.
    CREATE TABLE offered_tools (
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      position INTEGER NOT NULL,
      tool_id INTEGER NOT NULL REFERENCES tools ON DELETE CASCADE,
      PRIMARY KEY (connection_id, position)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX offers_by_tool ON offered_tools (tool_id, connection_id);

    CREATE TABLE profiles (
      id TEXT PRIMARY KEY,
      brain_id TEXT NOT NULL REFERENCES brains,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL,
      environment_id TEXT REFERENCES environments,
      enabled INTEGER NOT NULL DEFAULT 1,
      revision INTEGER NOT NULL DEFAULT 0,
      grants_revision INTEGER NOT NULL DEFAULT 1,
      description TEXT NOT NULL DEFAULT '',
      UNIQUE (brain_id, name_key)
    ) STRICT;

    CREATE TABLE profile_connections (
      profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      PRIMARY KEY (profile_id, connection_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX profiles_by_connection ON profile_connections (connection_id);

    -- subject is an account's id, a group's name, or empty for everyone.
    CREATE TABLE grants (
      profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
      kind TEXT NOT NULL,
      subject TEXT NOT NULL,
      can_use INTEGER NOT NULL,
      can_manage INTEGER NOT NULL,
      can_share INTEGER NOT NULL,
      expires_at INTEGER,
      PRIMARY KEY (profile_id, kind, subject)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX grants_by_expiry ON grants (expires_at) WHERE expires_at IS NOT NULL;
  `,
};
