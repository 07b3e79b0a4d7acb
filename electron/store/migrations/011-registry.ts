import type { Migration } from '../migrate.ts';

export const registry: Migration = {
  name: 'the community registry’s settings',
  sql: `
    -- One row. With no url the default registry is used. The mirror has a file of its own.
    CREATE TABLE registry_settings (url TEXT, meilisearch_url TEXT, revision INTEGER NOT NULL) STRICT;
    INSERT INTO registry_settings VALUES (NULL, NULL, 0);
  `,
};
