import { z } from 'zod';
import { nameKey } from '#electron/store/values.ts';
import { name, reference } from '#shared/contract/fields.ts';
import { RIGHTS } from '#shared/contract/grants.ts';
import { contract } from '#shared/contract/index.ts';
import { LIMITS } from '#shared/limits.ts';

export const FORMAT = 1;

const MOST_NAMES = 10_000;

/** A list in which no two entries have the same key. */
function listOf<Entry extends z.ZodType>(
  entry: Entry,
  most: number,
  keyOf: (entry: z.output<Entry>) => string,
): z.ZodType<z.output<Entry>[]> {
  // Counted first, so that an endless list is not checked entry by entry.
  const counted = z.array(z.unknown()).max(most, `has more than the limit of ${most} entries`);
  const entries = z.array(entry).superRefine((list, checks) => {
    const seen = new Set<string>();
    for (const [index, key] of list.map(keyOf).entries()) {
      if (seen.has(key))
        checks.addIssue({ code: 'custom', path: [index], message: 'is listed twice' });
      seen.add(key);
    }
  });
  return counted.pipe(entries as z.ZodType<z.output<Entry>[], unknown[]>).default([]);
}

function byName(entry: { name: string }): string {
  return nameKey(entry.name);
}

// Fields are taken from the methods that receive them, so a file may say just what a request may.
const NOT_AN_EDIT = { brain: true, personal: true, connection: true, revision: true } as const;

const member = z.strictObject({ name: reference, role: z.enum(['reader', 'admin', 'owner']) });

const connection = contract['connection.add'].input
  .omit({ brain: true, personal: true, definition: true })
  .extend({
    connector: reference,
    slug: z
      .string()
      .regex(/^(?=.{1,24}$)[a-z\d]+(-[a-z\d]+)*$/, 'must be up to 24 of a-z, 0-9 and inner hyphens')
      .optional(),
    secrets: z.array(z.string(), 'must be a list of names, never of values').optional(),
    filter: contract['connection.setFilter'].input.omit(NOT_AN_EDIT).optional(),
    policy: contract['connection.setPolicy'].input.omit(NOT_AN_EDIT).optional(),
    acceptedTools: z.array(z.unknown()).max(LIMITS.toolsPerManifest).optional(),
    retiredTools: z.array(z.string().min(1).max(200)).max(LIMITS.toolsPerManifest).optional(),
  });

/** Also as SQL and `date` write it: with a space for the T, no seconds, or no colon in the offset. */
const instant = z
  .string()
  .trim()
  .overwrite((text) => text.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))
  .overwrite((text) => text.replace(/T\d\d:\d\d(?=[Z+-])/, '$&:00'))
  .pipe(z.iso.datetime({ offset: true }));

const grant = z
  .strictObject({
    user: reference.optional(),
    group: reference.optional(),
    everyone: z.literal(true).optional(),
    rights: z.array(z.enum(RIGHTS)),
    expiresAt: instant.nullish(),
  })
  .refine(
    ({ user, group, everyone }) => [user, group, everyone].filter(Boolean).length === 1,
    'must have exactly one of "user", "group" and "everyone"',
  );

export type GrantEntry = z.output<typeof grant>;

/** A group's name is the provider's, and its case counts. */
export function granteeKey({ user, group }: GrantEntry): string {
  return user ? `user ${nameKey(user)}` : `group ${group ?? ''}`;
}

const profile = contract['profile.create'].input
  .omit({ brain: true })
  .extend({ grants: listOf(grant, LIMITS.grantsPerProfile, granteeKey) });

const agent = contract['agent.create'].input.omit({ brain: true });
const workflow = contract['workflow.create'].input.omit({ brain: true });

/** A manifest. The one validator checks the rest of it. */
const connector = z.looseObject({ key: z.string() });

export const brainFile = z.strictObject({
  format: z.literal(FORMAT),
  members: listOf(member, MOST_NAMES, byName),
  environments: listOf(name, MOST_NAMES, nameKey),
  connections: listOf(connection, LIMITS.connectionsPerBrain, byName),
  profiles: listOf(profile, LIMITS.profilesPerBrain, byName),
  agents: listOf(agent, LIMITS.agentsPerBrain, byName),
  workflows: listOf(workflow, LIMITS.workflowsPerBrain, byName),
  connectors: listOf(connector, LIMITS.connectionsPerBrain, ({ key }) => nameKey(key)),
});

export type BrainFile = z.output<typeof brainFile>;
/** All that is the Brain's own. Connectors are the installation's. */
export type BrainContents = Omit<BrainFile, 'format' | 'connectors'>;
export type ConnectionEntry = z.output<typeof connection>;
export type ProfileEntry = z.output<typeof profile>;
