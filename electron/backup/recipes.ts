import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, posix, win32 } from 'node:path';
import { flush, RECIPES_FOLDER } from '#electron/store/files.ts';
import type { Store } from '#electron/store/store.ts';

/** The one table that a backup has beyond the catalogue's. */
export const RECIPES_TABLE = 'backup_recipes';

interface RecipeFile {
  name: string;
  content: Buffer;
}

function isRecipeName(name: string): boolean {
  const isBare = name === posix.basename(name) && name === win32.basename(name);
  return isBare && name.endsWith('.json') && !name.includes('\0');
}

export function packRecipes(copy: Store, home: string): void {
  copy.database.exec(
    `CREATE TABLE ${RECIPES_TABLE} (name TEXT NOT NULL, content BLOB NOT NULL) STRICT`,
  );
  const folder = join(home, RECIPES_FOLDER);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const name of readdirSync(folder).filter(isRecipeName)) {
    const path = join(folder, name);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    copy.run(`INSERT INTO ${RECIPES_TABLE} VALUES (?, ?)`, name, readFileSync(path));
  }
}

/** Null for a bare catalogue, such as the copy that is made before a migration. */
export function packedRecipes(copy: Store): RecipeFile[] | null {
  if (!copy.get('SELECT 1 FROM sqlite_schema WHERE name = ?', RECIPES_TABLE)) return null;
  return copy.all<RecipeFile>(`SELECT name, content FROM ${RECIPES_TABLE}`);
}

export function areRecipes(files: RecipeFile[]): boolean {
  return files.every(({ name }) => isRecipeName(name));
}

export function unpackRecipes(copy: Store, into: string): void {
  const files = packedRecipes(copy);
  if (!files) return;
  const folder = join(into, RECIPES_FOLDER);
  mkdirSync(folder, { mode: 0o700 });
  for (const { name, content } of files) {
    writeFileSync(join(folder, name), content, { mode: 0o600, flush: true });
  }
  flush(folder);
  copy.database.exec(`DROP TABLE ${RECIPES_TABLE}`);
}
