import type { Database } from 'better-sqlite3';
import { Refusal } from '#shared/errors.ts';

export interface Migration {
  name: string;
  sql: string;
}

/** A database's format version is the number of migrations that it has had. */
export function formatVersion(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}

export function refuseNewer(database: Database, migrations: readonly Migration[]): void {
  const version = formatVersion(database);
  if (version <= migrations.length) return;
  throw new Refusal(
    'conflict',
    `${database.name} has format ${version}, and this version of Brain Catalogue reads up to ` +
      `${migrations.length}. Update Brain Catalogue. The file was left as it is.`,
  );
}

export function migrate(database: Database, migrations: readonly Migration[]): void {
  for (const [index, { sql }] of migrations.entries()) {
    if (index < formatVersion(database)) continue;
    database.transaction(() => {
      database.exec(sql);
      database.pragma(`user_version = ${index + 1}`);
    })();
  }
}
