import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { RECIPES_FOLDER } from '#electron/store/files.ts';
import type { SkippedRecipe } from '#shared/contract/lanes.ts';
import { Refusal } from '#shared/errors.ts';
import { decodeText } from '#shared/text.ts';
import { readRecipe, type Recipe } from './recipe.ts';

interface RecipeList {
  recipes: Recipe[];
  skipped: SkippedRecipe[];
}

function bundledRecipes(): Recipe[] {
  const files = import.meta.glob<string>('../../catalog/*.json', {
    eager: true,
    query: '?raw',
    import: 'default',
  });
  return Object.entries(files).map(([path, text]) => readRecipe(basename(path), text));
}

/** The recipes in a folder, if there is one. A bad file does not stop the others. */
export function readRecipeFolder(folder: string): RecipeList {
  const found: RecipeList = { recipes: [], skipped: [] };
  for (const file of globSync('*.json', { cwd: folder }).toSorted()) {
    try {
      found.recipes.push(readRecipe(file, decodeText(readFileSync(join(folder, file)))));
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : `${file} could not be read.`;
      found.skipped.push({ file, reason });
    }
  }
  return found;
}

/** The bundled recipes, and those in the data folder, which win where they have the same key. */
export class Recipes {
  readonly #home: string | null;
  #bundled?: Recipe[];

  constructor(home: string | null) {
    this.#home = home;
  }

  /** By name. */
  list(): RecipeList {
    this.#bundled ??= bundledRecipes();
    const own = this.#home === null ? null : readRecipeFolder(join(this.#home, RECIPES_FOLDER));
    const skipped = own?.skipped ?? [];
    // A broken replacement must not send its users to the bundled address.
    const broken = new Set(skipped.map(({ file }) => file.toLowerCase()));
    const bundled = this.#bundled.filter(({ key }) => !broken.has(`${key}.json`));
    const all = [...bundled, ...(own?.recipes ?? [])];
    const byKey = new Map(all.map((recipe) => [recipe.key, recipe]));
    const recipes = [...byKey.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
    return { recipes, skipped };
  }

  /** By key or name. */
  require(reference: string): Recipe {
    const wanted = reference.toLowerCase();
    const { recipes } = this.list();
    const recipe =
      recipes.find(({ key }) => key === wanted) ??
      recipes.find(({ name }) => name.toLowerCase() === wanted);
    if (recipe) return recipe;
    throw new Refusal('not_found', `The catalog has no "${reference}". Add the server by its URL.`);
  }
}
