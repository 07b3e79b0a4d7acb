import { z } from 'zod';
import type {
  Inspection,
  Manifest,
  ManifestDiff,
  Problem,
  SetAsideTool,
  Transport,
} from '../manifest.ts';
import { type Instant, nothing, reference, revision } from './fields.ts';
import { type Done, PEOPLE, PEOPLE_AND_VISITORS, read, task, write } from './method.ts';

export interface DefinitionSummary {
  key: string;
  name: string;
  description: string;
  transport: Transport;
  enabled: boolean;
  /** Whether people may make a personal connection of it. Always true of a remote server. */
  allowPersonal: boolean;
  toolCount: number;
  revision: number;
  updatedAt: Instant;
}

export interface DefinitionDetail extends DefinitionSummary {
  manifest: Manifest;
  warnings: Problem[];
  /** How many connections use it. Told to the installation owner alone. */
  connectionCount: number | null;
}

export interface Approval {
  key: string;
  outcome: 'created' | 'updated' | 'unchanged';
  warnings: Problem[];
  /** How many connections have settings that do not fit the approved version. */
  misfits: number;
}

export interface InspectionReport extends Inspection {
  /** Present when a valid manifest's key is approved, and the caller may see that version. */
  approved: { revision: number; identical: boolean; diff: ManifestDiff } | null;
}

export interface Capture {
  manifest: Manifest;
  setAside: SetAsideTool[];
  warnings: Problem[];
}

const manifestText = z.strictObject({ text: z.string() });
const byKey = z.strictObject({ key: reference });

const captureSource = z.union([
  z.strictObject({ url: z.string().trim().max(2048) }),
  z.strictObject({
    command: z.string().trim().min(1).max(4096),
    arguments: z.array(z.string().max(4096)).max(200).default([]),
    cwd: z.string().max(4096).optional(),
  }),
]);

export const definitionMethods = {
  'manifest.inspect': read(PEOPLE_AND_VISITORS, manifestText).returns<InspectionReport>(),

  /** Lists a live server's tools, and calls none. For the owner, or the CLI before a first run. */
  'manifest.capture': task(
    PEOPLE_AND_VISITORS,
    z.strictObject({ key: reference, name: reference.optional(), source: captureSource }),
  ).returns<Capture>(),

  'definition.list': read(PEOPLE, nothing).returns<{ definitions: DefinitionSummary[] }>(),
  'definition.get': read(PEOPLE, byKey).returns<DefinitionDetail>(),

  /** Other content under an existing key is a `conflict`, with `diff` and `revision`. */
  'definition.register': write(PEOPLE, manifestText).returns<Approval>(),
  'definition.update': write(PEOPLE, manifestText.extend({ revision })).returns<Approval>(),
  /** Approves or updates in one step. */
  'definition.import': write(['operator'], manifestText).returns<Approval>(),

  'definition.set': write(
    PEOPLE,
    byKey.extend({
      revision,
      enabled: z.boolean().optional(),
      allowPersonal: z.boolean().optional(),
    }),
  ).returns<DefinitionSummary>(),

  'definition.remove': write(PEOPLE, byKey).returns<Done>(),
};
