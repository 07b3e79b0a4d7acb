import { hash } from 'node:crypto';
import { z } from 'zod';
import { member } from '#electron/manifests/json.ts';

const OFFICIAL = 'io.modelcontextprotocol.registry/official';

/** Some publishers write null for what they leave out. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const list = z.array(item).max(200).nullish();
  return list.transform((items) => items ?? []);
}

const text = z.string().max(4096);

const variable = z.object({
  description: optional(text),
  default: optional(text),
  value: optional(text),
  choices: listOf(text),
  isRequired: optional(z.boolean()),
  isSecret: optional(z.boolean()),
});

const variables = optional(z.record(z.string().max(100), variable));
const input = variable.extend({ name: z.string().max(100), variables });
const argument = input.extend({ name: optional(text), valueHint: optional(text) });
const remote = z.object({ type: text, url: text, headers: listOf(input), variables });

const packaged = z.object({
  registryType: text,
  registryBaseUrl: optional(text),
  identifier: text,
  version: optional(text),
  transport: optional(z.object({ type: text })),
  runtimeArguments: listOf(argument),
  packageArguments: listOf(argument),
  environmentVariables: listOf(input),
});

const server = z.object({
  name: z
    .string()
    .max(200)
    .regex(/^[a-z0-9][a-z0-9.-]*\/[\w.-]+$/i),
  title: optional(text),
  description: optional(text),
  version: z.string().max(255),
  remotes: listOf(remote),
  packages: listOf(packaged),
});

const standing = z.object({
  status: z.enum(['active', 'deprecated', 'deleted']).default('active'),
  isLatest: z.boolean().default(true),
});

export type Variable = z.output<typeof variable>;
export type EntryInput = Partial<z.output<typeof input>>;
export type Remote = z.output<typeof remote>;
export type Package = z.output<typeof packaged>;
export type Entry = z.output<typeof server> & z.output<typeof standing>;

/** Null for a row that is not as documented. Fields that nothing here uses are dropped. */
export function readEntry(row: unknown): Entry | null {
  const described = server.safeParse(member(row, 'server'));
  // The `_meta` inside `server` is the publisher's own claim, and is never read.
  const official = standing.safeParse(member(member(row, '_meta'), OFFICIAL) ?? {});
  return described.success && official.success ? { ...described.data, ...official.data } : null;
}

export function sha256(content: string): string {
  return hash('sha256', content);
}

export function fingerprintOf({ isLatest: _isLatest, ...entry }: Entry): string {
  return sha256(JSON.stringify(entry)).slice(0, 32);
}
