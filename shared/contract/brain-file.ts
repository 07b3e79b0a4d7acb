import { z } from 'zod';
import type { FieldChange, Problem } from '../manifest.ts';
import { inBrain, reference } from './fields.ts';
import { PEOPLE, read, task } from './method.ts';

/** Something that a Brain file names. A grant is named "<subject> on <profile>". */
export interface BrainItem {
  kind:
    | 'member'
    | 'environment'
    | 'connector'
    | 'connection'
    | 'profile'
    | 'grant'
    | 'Agent'
    | 'Workflow';
  name: string;
}

export interface BrainChange extends BrainItem {
  action: 'add' | 'change' | 'remove';
  fields: FieldChange[];
  /** Of a connector or a connection: the approved tools that differ, each under its name. */
  tools: FieldChange[];
}

export interface ApplyReport {
  changes: BrainChange[];
  /** What the Brain has and the file lacks, and was left alone. */
  kept: BrainItem[];
  /** What in the file was not followed to the letter, or deserves a look. */
  notes: Problem[];
  /** The stored credentials that the changes drop, a line for each holder. */
  drops: string[];
  secretsNeeded: { connection: string; secrets: string[] }[];
  /** Names these changes and drops, for `reviewed`. */
  digest: string;
}

export const brainFileMethods = {
  /** For admins. `warning` says why the file could not be applied as it is. */
  'brain.export': read(PEOPLE, inBrain).returns<{ text: string; warning: string | null }>(),

  /**
   * All or nothing. Dropping credentials is a `conflict` that `names` them, unless `confirmed`; a
   * dry run lists them instead. `stale` if the changes are no longer those that were `reviewed`.
   */
  'brain.apply': task(
    PEOPLE,
    inBrain.extend({
      text: z.string(),
      dryRun: z.boolean().default(false),
      prune: z.boolean().default(false),
      confirmed: z.boolean().default(false),
      reviewed: reference.optional(),
    }),
  ).returns<ApplyReport>(),
};
