import { z } from 'zod';
import { inBrain, type Instant, reference } from './fields.ts';
import { PEOPLE, read, task } from './method.ts';

export const WAYS_IN = ['window', 'browser', 'cli', 'device', 'service'] as const;
const EXPORT_FORMATS = ['csv', 'jsonl'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface AuditEntry {
  sequence: number;
  at: Instant;
  /** Empty where the service itself acted. */
  actor: string;
  via: string;
  action: string;
  target: string;
  detail: Record<string, unknown>;
  /** What the actor did, in words: `created the profile "support"`. */
  summary: string;
  hash: string;
}

export interface AuditPage {
  /** Newest first. A search reads a bounded stretch, so even an empty page may have a `next`. */
  entries: AuditEntry[];
  /** The `before` of the following page, or null at the end. */
  next: number | null;
}

export interface ChainFault {
  kind: 'altered' | 'missing' | 'cut_off' | 'head_absent';
  /** The first entry concerned. Null for `head_absent`: a rewrite may start anywhere. */
  sequence: number | null;
  message: string;
}

export interface Verification {
  intact: boolean;
  /** How many entries hold, from the first on. */
  entries: number;
  /** The hash of the last of those. */
  head: string;
  fault: ChainFault | null;
  /** The entry that has the head kept earlier. */
  keptAt: number | null;
}

const time = z.iso.datetime({ offset: true });

const selection = inBrain.extend({
  /** The installation's entries, and not a Brain's. */
  installation: z.boolean().default(false),
  actor: reference.optional(),
  /** One action (`grant.set`), or all of a kind (`grant`). */
  action: reference.optional(),
  via: z.enum(WAYS_IN).optional(),
  text: reference.optional(),
  since: time.optional(),
  /** Not included. */
  until: time.optional(),
  before: z.int().positive().optional(),
});

export type AuditSelection = z.input<typeof selection>;

const head = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{64}$/, 'must be the 64 hexadecimal digits of a head');

export const auditMethods = {
  'audit.list': read(
    PEOPLE,
    selection.extend({ limit: z.int().min(1).max(1000).default(50) }),
  ).returns<AuditPage>(),

  /** One piece of a file. The piece without `before` opens it. */
  'audit.export': task(PEOPLE, selection.extend({ format: z.enum(EXPORT_FORMATS) })).returns<{
    text: string;
    entries: number;
    next: number | null;
  }>(),

  /** The installation owner's, since one chain runs through every Brain. */
  'audit.verify': task(PEOPLE, z.strictObject({ head: head.optional() })).returns<Verification>(),
};
