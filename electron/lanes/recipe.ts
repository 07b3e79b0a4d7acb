import { z } from 'zod';
import { describeProblems, parseInput, refuseProblems } from '#electron/dispatch/problems.ts';
import { validateManifest } from '#electron/manifests/inspect.ts';
import { parseJson } from '#electron/manifests/parse.ts';
import { name, note } from '#shared/contract/fields.ts';
import { CATEGORIES, type RecipeSummary, REMOTE_TRANSPORTS } from '#shared/contract/lanes.ts';
import { Refusal } from '#shared/errors.ts';
import type { Manifest } from '#shared/manifest.ts';

export interface Recipe extends RecipeSummary {
  manifest: Manifest;
}

const credential = z.strictObject({
  secret: z.string(),
  label: name,
  hint: note.default(''),
  header: z.string(),
  prefix: z.string().optional(),
});

const recipeFile = z
  .strictObject({
    name,
    description: name,
    category: z.enum(CATEGORIES),
    featured: z.boolean().default(false),
    url: z.string(),
    transport: z.enum(REMOTE_TRANSPORTS).default('streamable_http'),
    auth: z.enum(['none', 'oauth', 'key']),
    credentials: z.array(credential).default([]),
    note: z.string().trim().max(500).default(''),
  })
  .refine(({ auth, credentials }) => (auth === 'key') === credentials.length > 0, {
    path: ['credentials'],
    error: 'must be given when auth is "key", and only then',
  })
  .refine(
    ({ credentials }) =>
      new Set(credentials.map(({ header }) => header)).size === credentials.length,
    { path: ['credentials'], error: 'must each have a header of their own' },
  );

function parseRecipe(key: string, text: string): Recipe {
  const { value, problems } = parseJson(text);
  refuseProblems(problems);
  const { transport, credentials, ...recipe } = parseInput(recipeFile, value);
  const headers = credentials.map(({ header, secret, prefix }) => [header, { secret, prefix }]);
  const { manifest } = validateManifest({
    key,
    name: recipe.name,
    description: recipe.description,
    transport,
    url: recipe.url,
    headers: recipe.auth === 'key' ? Object.fromEntries(headers) : undefined,
    oauth: recipe.auth === 'oauth' || undefined,
  });
  const asked = credentials.map(({ secret, label, hint }) => ({ secret, label, hint }));
  return { ...recipe, key, credentials: asked, manifest };
}

/** Reads the text of `KEY.json`. A refusal names the file. */
export function readRecipe(file: string, text: string): Recipe {
  try {
    return parseRecipe(file.replace(/\.json$/i, '').toLowerCase(), text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const faults = describeProblems(error.details.problems ?? []);
    throw new Refusal('invalid', `The recipe ${file} was refused: ${faults}`);
  }
}
