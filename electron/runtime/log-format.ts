import type { Migration } from '#electron/store/migrate.ts';

/** Append only: a released migration never changes. */
export const CALL_LOG_MIGRATIONS: readonly Migration[] = [
  {
    name: 'calls, their payloads and their totals',
    sql: `
      -- Names are copied, so that an entry outlives what it names.
      CREATE TABLE calls (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at INTEGER NOT NULL,
        brain_id TEXT NOT NULL,
        account_id TEXT NOT NULL,
        actor TEXT NOT NULL,
        device TEXT,
        connection_id TEXT NOT NULL,
        connection TEXT,
        personal INTEGER NOT NULL,
        tool TEXT NOT NULL,
        decision TEXT NOT NULL,
        outcome TEXT NOT NULL,
        code TEXT,
        duration_ms REAL NOT NULL
      ) STRICT;

      CREATE INDEX calls_of_brain ON calls (brain_id, at);
      CREATE INDEX calls_of_account ON calls (brain_id, account_id, at);

      CREATE TABLE payloads (
        call_id INTEGER PRIMARY KEY REFERENCES calls ON DELETE CASCADE,
        arguments TEXT,
        result TEXT,
        is_cut INTEGER NOT NULL
      ) STRICT;

      -- Each call is counted in its minute, its hour and its day, so a chart reads no entry.
      CREATE TABLE totals (
        brain_id TEXT NOT NULL,
        span INTEGER NOT NULL,
        start INTEGER NOT NULL,
        account_id TEXT NOT NULL,
        connection_id TEXT NOT NULL,
        personal INTEGER NOT NULL,
        calls INTEGER NOT NULL,
        failures INTEGER NOT NULL,
        timed INTEGER NOT NULL,
        total_ms REAL NOT NULL,
        longest_ms REAL NOT NULL,
        PRIMARY KEY (brain_id, span, start, account_id, connection_id, personal)
      ) STRICT, WITHOUT ROWID;
    `,
  },
  {
    name: 'calls under way',
    sql: 'CREATE TABLE under_way (entry TEXT NOT NULL) STRICT',
  },
];
