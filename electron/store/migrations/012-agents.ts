import type { Migration } from '../migrate.ts';

export const agents: Migration = {
  name: 'Agents and their versions',
  sql: `
    CREATE TABLE agents (
      id TEXT PRIMARY KEY,
      brain_id TEXT NOT NULL REFERENCES brains,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL,
      revision INTEGER NOT NULL,
      instructions TEXT NOT NULL,
      UNIQUE (brain_id, name_key)
    ) STRICT;

    CREATE TABLE agent_connections (
      agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      PRIMARY KEY (agent_id, connection_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX agents_by_connection ON agent_connections (connection_id);

    -- artifact is the text that was hashed. personal maps an account to its own connections.
    CREATE TABLE agent_versions (
      agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
      number INTEGER NOT NULL,
      hash TEXT NOT NULL,
      published_by TEXT NOT NULL,
      published_at INTEGER NOT NULL,
      retired_at INTEGER,
      artifact TEXT NOT NULL,
      personal TEXT NOT NULL,
      PRIMARY KEY (agent_id, number)
    ) STRICT;
    CREATE TRIGGER agent_versions_are_immutable
      BEFORE UPDATE OF number, hash, published_by, published_at, artifact, personal ON agent_versions
      BEGIN SELECT raise(ABORT, 'A published version cannot be changed.'); END;

    CREATE TABLE agent_version_connections (
      agent_id TEXT NOT NULL,
      number INTEGER NOT NULL,
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      PRIMARY KEY (agent_id, number, connection_id),
      FOREIGN KEY (agent_id, number) REFERENCES agent_versions ON DELETE CASCADE
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX agent_versions_by_connection ON agent_version_connections (connection_id);
  `,
};
