import { z } from 'zod';
import type { SetAsideTool, Tool } from '../manifest.ts';
import { type ConnectionDetail, inScope } from './connections.ts';
import { name, note, nothing, reference } from './fields.ts';
import { PEOPLE, read, task, write } from './method.ts';

export const CATEGORIES = [
  'Productivity',
  'Project management',
  'Developer tools',
  'Data',
  'Communication',
  'Commerce',
  'Other',
] as const;

export const REMOTE_TRANSPORTS = ['streamable_http', 'sse'] as const;
export const MOST_HEADERS = 20;

export const AUTH_LABELS = { none: 'No auth', oauth: 'OAuth', key: 'API key' } as const;

export interface RecipeSummary {
  key: string;
  name: string;
  description: string;
  category: (typeof CATEGORIES)[number];
  featured: boolean;
  url: string;
  auth: keyof typeof AUTH_LABELS;
  /** What to ask for, where `auth` is `key`. */
  credentials: { secret: string; label: string; hint: string }[];
  /** A caution for whoever adds it, or empty. */
  note: string;
}

export interface Catalog {
  recipes: RecipeSummary[];
  /** Files of the data folder's `recipes` that were left out. Told only to the owner. */
  skipped: SkippedRecipe[];
}

export interface SkippedRecipe {
  file: string;
  reason: string;
}

export interface FoundTools {
  outcome: 'listed';
  transport: (typeof REMOTE_TRANSPORTS)[number];
  tools: Tool[];
  setAside: SetAsideTool[];
  /** The parameters of the URL that hold a key, and will be kept in the vault. */
  querySecrets: string[];
}

export interface CredentialsWanted {
  outcome: 'unauthorized';
  suggested: 'oauth' | 'bearer';
  /** What happened, and what to try. */
  message: string;
}

export interface InstallationPolicy {
  /** Whether people other than the installation owner may add remote servers. */
  selfService: boolean;
}

const auth = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal(['none', 'oauth']) }),
  z.strictObject({ kind: z.literal('bearer'), token: z.string() }),
  z.strictObject({
    kind: z.literal('headers'),
    headers: z
      .array(z.strictObject({ name: z.string().trim().max(100), value: z.string() }))
      .min(1, 'needs at least one header')
      .max(MOST_HEADERS, `holds at most ${MOST_HEADERS} headers`),
  }),
]);

export type ServerAuth = z.output<typeof auth>;

const atAddress = inScope.extend({
  url: z.string().trim().max(8192),
  auth: auth.default({ kind: 'none' }),
});

/** The three tasks are for whoever may create that connection, while self-service is on. */
export const laneMethods = {
  'catalog.list': read(PEOPLE, nothing).returns<Catalog>(),

  /** Returns after the first probe. Without a `name` it takes the recipe's, numbered if need be. */
  'catalog.add': task(
    PEOPLE,
    inScope.extend({
      recipe: reference,
      name: name.optional(),
      environment: reference.optional(),
      secrets: z.record(z.string(), z.string()).default({}),
    }),
  ).returns<ConnectionDetail>(),

  /** Lists the tools at an address. It calls none, and stores nothing. */
  'server.find': task(PEOPLE, atAddress).returns<FoundTools | CredentialsWanted>(),

  /** Approves the tools in `found`. Only OAuth, which lists nothing before consent, has none. */
  'server.add': task(
    PEOPLE,
    atAddress.extend({
      name,
      description: note.optional(),
      environment: reference.optional(),
      found: z
        .strictObject({ transport: z.enum(REMOTE_TRANSPORTS), tools: z.array(z.unknown()) })
        .optional(),
    }),
  ).returns<ConnectionDetail>(),

  'policy.get': read(PEOPLE, nothing).returns<InstallationPolicy>(),
  'policy.set': write(
    PEOPLE,
    z.strictObject({ selfService: z.boolean() }),
  ).returns<InstallationPolicy>(),
};
