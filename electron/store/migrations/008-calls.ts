import type { Migration } from '../migrate.ts';

export const calls: Migration = {
  name: 'pausing calls, and exposed names',
  sql: `
    -- While this holds its one row, all calls are paused.
    CREATE TABLE pause (actor TEXT NOT NULL, since INTEGER NOT NULL) STRICT;

    -- The size of the JSON of the tools that it offers.
    ALTER TABLE connections ADD COLUMN tool_bytes INTEGER NOT NULL DEFAULT 0;
    UPDATE connections SET tool_bytes = (
      SELECT coalesce(sum(octet_length(json)), 0) FROM offered_tools JOIN tools ON tools.id = tool_id
      WHERE offered_tools.connection_id = connections.id);

    -- A personal connection whose slug a Brain (scope_id) had first, or the other way round. The
    -- row outlasts the older connection, so that its tools' names never pass to another server.
    CREATE TABLE slug_clashes (
      connection_id TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
      scope_id TEXT NOT NULL,
      PRIMARY KEY (connection_id, scope_id)
    ) STRICT, WITHOUT ROWID;

    INSERT INTO slug_clashes SELECT newer.id, older.scope_id
    FROM connections newer JOIN connections older USING (slug)
    WHERE newer.personal <> older.personal AND newer.rowid > older.rowid;

    CREATE TRIGGER note_slug_clashes AFTER INSERT ON connections BEGIN
      INSERT INTO slug_clashes SELECT NEW.id, scope_id FROM connections
      WHERE slug = NEW.slug AND personal <> NEW.personal;
    END;
  `,
};
