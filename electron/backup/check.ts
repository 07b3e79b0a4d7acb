import Database from 'better-sqlite3';
import { verifyChain } from '#electron/audit/verify.ts';
import { damageIn } from '#electron/store/damage.ts';
import { formatVersion, migrate } from '#electron/store/migrate.ts';
import { MIGRATIONS } from '#electron/store/migrations/index.ts';
import type { Store } from '#electron/store/store.ts';
import type { CheckedBackup } from '#shared/contract/backup.ts';
import { Refusal } from '#shared/errors.ts';
import { takeChecksum } from './checksum.ts';
import { contentsOf, withCopy } from './copy.ts';
import { areRecipes, packedRecipes, RECIPES_TABLE } from './recipes.ts';

function unusable(why: string, remedy = 'Choose another file'): Refusal {
  return new Refusal('invalid', `${why}. ${remedy}. Nothing was changed.`);
}

const foreign = (): Refusal => unusable('This file is not a backup of Brain Catalogue');
const damaged = (): Refusal => unusable('This backup is damaged or incomplete', 'Use another copy');

function outlineOf(database: Database.Database): string {
  const listing = database.prepare(
    `SELECT type, name, tbl_name FROM sqlite_schema
     WHERE name NOT GLOB 'sqlite_stat*' AND NOT (type = 'table' AND name = ?) ORDER BY name, type`,
  );
  return JSON.stringify(listing.raw().all(RECIPES_TABLE));
}

function outlineOfFormat(version: number): string {
  const model = new Database(':memory:');
  migrate(model, MIGRATIONS.slice(0, version));
  const outline = outlineOf(model);
  model.close();
  return outline;
}

function requireOurFormat({ database }: Store): void {
  const version = formatVersion(database);
  if (version > MIGRATIONS.length) {
    throw unusable(
      `This backup has format ${version}, and this version reads up to ${MIGRATIONS.length}`,
      'Update Brain Catalogue',
    );
  }
  if (version <= 0 || outlineOf(database) !== outlineOfFormat(version)) throw foreign();
}

async function checkCopy(copy: Store, hadChecksum: boolean): Promise<CheckedBackup> {
  requireOurFormat(copy);
  if (await damageIn(copy.database.name, 'integrity_check')) throw damaged();
  const recipes = packedRecipes(copy);
  if (recipes && !(hadChecksum && areRecipes(recipes))) throw damaged();
  migrate(copy.database, MIGRATIONS);
  const contents = contentsOf(copy);
  if (!contents.owner) throw unusable('This catalogue was never set up');
  const { fault } = await verifyChain(copy);
  return { ...contents, auditFault: fault?.message ?? null };
}

/** Checks our own copy of a backup, and brings that copy to the current format. */
export async function checkBackup(path: string): Promise<CheckedBackup> {
  const checksum = await takeChecksum(path);
  if (checksum === 'wrong') throw damaged();
  try {
    return await withCopy(path, (copy) => checkCopy(copy, checksum === 'right'));
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (code === 'SQLITE_NOTADB') throw foreign();
    throw /^SQLITE_(CORRUPT|ERROR|CONSTRAINT)/.test(code) ? damaged() : error;
  }
}
