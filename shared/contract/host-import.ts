import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { ManifestHead } from '../manifest.ts';
import type { ConnectionSummary } from './connections.ts';
import { inBrain, name, type Named, reference } from './fields.ts';
import { PEOPLE, task, write } from './method.ts';
import type { ProfileDetail } from './profiles.ts';

const MOST_SOURCES = 50;

const source = z.union([
  z.strictObject({ path: z.string().min(1).max(4096) }),
  z.strictObject({ text: z.string(), label: z.string().max(255).default('Pasted text') }),
]);

/** A file on the service's machine, or the text of one. */
export type ImportSource = z.input<typeof source>;

/** An entry of a host's config. */
export interface Origin {
  /** The host, or else the name of the file or paste. */
  label: string;
  path: string | null;
  entry: string;
}

/** What a config leaves to a variable or a prompt, and so a person must give. */
export interface Blank {
  name: string;
  secret: boolean;
  /** One that is not can be entered later, on the connection. */
  required: boolean;
}

export interface PlannedServer {
  /** Stands for all that was previewed, secrets included. It reveals none of it. */
  id: string;
  name: string;
  slug: string;
  /** More than one where entries were merged. */
  origins: Origin[];
  /** What will run or be dialled. */
  launch: ManifestHead;
  /** A remote server's address, with `‹NAME›` where a blank goes. */
  address: string | null;
  /** The names of the secrets that move from the config to the vault. */
  secrets: string[];
  blanks: Blank[];
  warnings: string[];
  /** Whether every host has it switched off. */
  disabled: boolean;
  /** The connection that it already is. */
  imported: Named | null;
}

export interface ImportPreview {
  servers: PlannedServer[];
  skipped: (Origin & { reason: string })[];
  unreadable: { label: string; reason: string }[];
}

export type ImportResult = { id: string; name: string } & (
  | { outcome: 'created' | 'unchanged'; connection: ConnectionSummary }
  | { outcome: 'failed'; reason: string }
);

const fromSources = inBrain.extend({ sources: z.array(source).min(1).max(MOST_SOURCES) });

/** For the installation owner, as an admin of the Brain. */
export const hostImportMethods = {
  /** Starts no server, contacts nothing and stores nothing. */
  'hostImport.preview': task(PEOPLE, fromSources).returns<ImportPreview>(),

  /**
   * Makes each server's definition, connection and secrets, and starts none: its first
   * `connection.test` captures its tools. `stale` if one of them is no longer as previewed.
   */
  'hostImport.apply': task(
    PEOPLE,
    fromSources.extend({
      servers: z
        .array(
          z.strictObject({ id: reference, values: z.record(z.string(), z.string()).default({}) }),
        )
        .min(1)
        .max(LIMITS.connectionsPerBrain),
    }),
  ).returns<{ results: ImportResult[] }>(),

  /** Adds connections to the profile of that name, which is made if there is none. */
  'hostImport.profile': write(
    PEOPLE,
    inBrain.extend({
      name,
      connections: z.array(reference).min(1).max(LIMITS.connectionsPerBrain),
      grantUse: z.boolean().default(false),
    }),
  ).returns<ProfileDetail>(),
};
