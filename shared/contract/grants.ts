import { z } from 'zod';
import { inBrain, type Instant, reference, revision } from './fields.ts';
import { PEOPLE, read, write } from './method.ts';

export const RIGHTS = ['use', 'manage', 'share'] as const;
export type Right = (typeof RIGHTS)[number];
export type Rights = Record<Right, boolean>;

const subject = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('user'), name: reference }),
  z.strictObject({ kind: z.literal('group'), name: reference }),
  z.strictObject({ kind: z.literal('everyone') }),
  z.strictObject({ kind: z.literal('workflow'), name: reference, version: z.int().positive() }),
]);

/** Whom a grant names: a username, a group of the sign-in provider, all members or a Workflow version. */
export type Subject = z.infer<typeof subject>;

export interface RightsSource {
  /** `admin` is the Manage and Share that come with the role. */
  kind: Subject['kind'] | 'admin';
  /** The group's name, where `kind` is `group`. */
  group: string | null;
  rights: Rights;
  expiresAt: Instant | null;
}

export interface Standing {
  /** What the subject holds from all sources together. */
  effective: Rights;
  sources: RightsSource[];
}

export interface Grant extends Standing {
  subject: Subject;
  /** What this grant itself gives. */
  rights: Rights;
  expiresAt: Instant | null;
  expired: boolean;
}

const ofProfile = inBrain.extend({ profile: reference });

export const grantMethods = {
  /** Needs Share. Grants have a revision of their own, so a sharer never trips over a manager. */
  'grant.list': read(PEOPLE, ofProfile).returns<{ grants: Grant[]; revision: number }>(),

  /** Sets all three rights. All three off removes the grant; the reply says what remains. */
  'grant.set': write(
    PEOPLE,
    ofProfile.extend({
      subject,
      rights: z.strictObject({ use: z.boolean(), manage: z.boolean(), share: z.boolean() }),
      expiresAt: z.iso.datetime({ offset: true }).nullish(),
      revision,
    }),
  ).returns<Standing & { revision: number }>(),
};
