import { z } from 'zod';
import { type ConnectionDetail, inScope } from './connections.ts';
import { type Instant, name, nothing, reference, revision } from './fields.ts';
import { PEOPLE, read, task } from './method.ts';

export const SEARCH_CHARACTERS = 200;

/** An entry of the registry. All its text is the publisher's own. */
export interface CommunityServer {
  /** The publisher's namespace, a slash, and the server's own name. */
  name: string;
  title: string;
  description: string;
  version: string;
  /** The domain's main label, or the GitHub account, that the namespace stands for. */
  publisher: string;
  /** Null for a GitHub account. */
  domain: string | null;
  /** Every endpoint lies within `domain`, which is no shared host. */
  verified: boolean;
  needsCredentials: boolean;
  deprecated: boolean;
  kind: 'remote' | 'package';
  /** Of the whole entry. An install stops if the live one has another. */
  fingerprint: string;
}

export interface MirrorState {
  entries: number;
  syncing: boolean;
  /** When the last whole sync ended. */
  syncedAt: Instant | null;
  /** Rows that the current or last sync could not read. */
  skipped: number;
  /** Why the last sync stopped. */
  failure: string | null;
}

export interface CommunityResults {
  results: CommunityServer[];
  /** Why Meilisearch did not answer. The results are then those of the built-in index. */
  unavailable: string | null;
  mirror: MirrorState;
}

export interface EntryField {
  key: string;
  hint: string;
  required: boolean;
  secret: boolean;
  default: string;
  choices: string[];
}

/** One way to reach a server: an address, or a package. */
export interface EntryWay {
  kind: 'remote' | 'package';
  label: string;
  fields: EntryField[];
  /** Why it cannot be used, or null. */
  obstacle: string | null;
}

export interface PackageDraft {
  /** A manifest, which nothing has approved or run. */
  text: string;
  /** What the entry asks for that the draft leaves out. */
  notes: string[];
}

export interface RegistrySettings {
  url: string;
  isDefault: boolean;
  meilisearch: { url: string; hasKey: boolean } | null;
  revision: number;
}

const address = z.string().trim().max(2048);

/** Without a `fingerprint`, the live entry is compared with the mirror's. */
const entry = { server: reference, fingerprint: z.string().max(64).optional() };

/** An index into the entry's ways. By default the first of that kind that can be used. */
const way = z.int().nonnegative().optional();

export const registryMethods = {
  /** Answers from the mirror as it is, and starts a sync if one is due. */
  'registry.search': task(
    PEOPLE,
    z.strictObject({
      text: z
        .string()
        .trim()
        .max(SEARCH_CHARACTERS, `must be at most ${SEARCH_CHARACTERS} characters`),
    }),
  ).returns<CommunityResults>(),
  'registry.status': task(PEOPLE, nothing).returns<MirrorState>(),
  /** Starts a sync, or joins the one under way, and returns when it has ended. */
  'registry.sync': task(PEOPLE, nothing).returns<MirrorState>(),

  /** These three read the live entry, and stop if it is gone, changed or unreachable. */
  'registry.entry': task(PEOPLE, z.strictObject(entry)).returns<{
    server: CommunityServer;
    ways: EntryWay[];
  }>(),
  'registry.install': task(
    PEOPLE,
    inScope.extend({
      ...entry,
      way,
      name: name.optional(),
      environment: reference.optional(),
      /** By the keys of the way's fields. */
      values: z.record(z.string(), z.string()).default({}),
      /** Signs in afterwards, in place of an `Authorization` header. */
      oauth: z.boolean().default(false),
    }),
  ).returns<ConnectionDetail>(),
  'registry.draft': task(PEOPLE, z.strictObject({ ...entry, way })).returns<PackageDraft>(),

  'registry.settings': read(PEOPLE, nothing).returns<RegistrySettings>(),
  /** Null restores a default. A key that is left out is kept, unless its address changes. */
  'registry.configure': task(
    PEOPLE,
    z.strictObject({
      url: address.nullable().optional(),
      meilisearchUrl: address.nullable().optional(),
      meilisearchKey: z
        .string()
        .trim()
        .regex(/^[\x20-\x7E]{1,1024}$/, 'must be one line of at most 1024 ASCII characters')
        .nullable()
        .optional(),
      revision,
    }),
  ).returns<RegistrySettings>(),
};
