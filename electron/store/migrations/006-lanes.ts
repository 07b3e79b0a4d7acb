import type { Migration } from '../migrate.ts';

export const lanes: Migration = {
  name: 'self-service and recipes',
  sql: `
    CREATE TABLE policy (self_service INTEGER NOT NULL) STRICT;
    INSERT INTO policy VALUES (1);

    -- The hash of a definition that was made for a connection. Once the owner has updated or
    -- disabled such a definition it is theirs; until then it goes with its last connection.
    ALTER TABLE definitions ADD COLUMN generated_hash TEXT;

    CREATE TRIGGER drop_generated_definition AFTER DELETE ON connections BEGIN
      DELETE FROM definitions
      WHERE id = OLD.definition_id AND generated_hash = hash AND enabled
        AND NOT EXISTS (SELECT 1 FROM connections WHERE definition_id = OLD.definition_id);
    END;
  `,
};
