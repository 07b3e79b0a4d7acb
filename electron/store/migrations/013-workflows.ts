import type { Migration } from '../migrate.ts';

export const workflows: Migration = {
  name: 'Workflows, their versions and runs',
  sql: `
    CREATE TABLE workflows (
      id TEXT PRIMARY KEY,
      brain_id TEXT NOT NULL REFERENCES brains,
      name TEXT NOT NULL,
      name_key TEXT NOT NULL,
      environment_id TEXT REFERENCES environments,
      revision INTEGER NOT NULL,
      description TEXT NOT NULL,
      plan TEXT NOT NULL,
      UNIQUE (brain_id, name_key)
    ) STRICT;

    -- A grant of the kind 'workflow' has a version's id as its subject.
    CREATE TABLE workflow_versions (
      id TEXT PRIMARY KEY,
      workflow_id TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
      number INTEGER NOT NULL,
      hash TEXT NOT NULL,
      published_at INTEGER NOT NULL,
      published_by TEXT NOT NULL,
      plan TEXT NOT NULL,
      UNIQUE (workflow_id, number)
    ) STRICT;
    CREATE TRIGGER workflow_versions_are_immutable BEFORE UPDATE ON workflow_versions
    BEGIN SELECT RAISE(ABORT, 'a published version cannot change'); END;

    -- upcoming is a JSON array of the next few times.
    CREATE TABLE workflow_schedules (
      workflow_id TEXT PRIMARY KEY REFERENCES workflows ON DELETE CASCADE,
      cron TEXT NOT NULL,
      time_zone TEXT NOT NULL,
      inputs TEXT NOT NULL,
      upcoming TEXT NOT NULL
    ) STRICT;

    -- steps is a JSON array of states. It holds no arguments and no results.
    CREATE TABLE workflow_runs (
      sequence INTEGER PRIMARY KEY,
      id TEXT NOT NULL UNIQUE,
      workflow_id TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
      version INTEGER NOT NULL,
      started_by TEXT,
      started_at INTEGER NOT NULL,
      state TEXT NOT NULL,
      steps TEXT NOT NULL
    ) STRICT;
    CREATE INDEX runs_by_workflow ON workflow_runs (workflow_id, sequence);
  `,
};
