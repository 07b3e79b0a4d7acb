import { z } from 'zod';
import { inBrain, name, type Named, nothing, reference, revision } from './fields.ts';
import { type Done, PEOPLE, read, write } from './method.ts';

export type Role = 'reader' | 'admin' | 'owner';

export interface BrainSummary extends Named {
  /** The caller's role. */
  role: Role;
  archived: boolean;
  revision: number;
}

export interface Member {
  id: string;
  username: string;
  role: Role;
  disabled: boolean;
}

export interface Departure {
  grantsRemoved: number;
}

export interface Environment extends Named {
  revision: number;
}

export const brainMethods = {
  'brain.list': read(PEOPLE, nothing).returns<{ brains: BrainSummary[] }>(),
  /** The caller owns it, unless they name another `owner`: then they are no member of it. */
  'brain.create': write(
    PEOPLE,
    z.strictObject({ name, owner: reference.optional() }),
  ).returns<Named>(),
  'brain.rename': write(PEOPLE, inBrain.extend({ name, revision })).returns<BrainSummary>(),
  'brain.archive': write(PEOPLE, inBrain).returns<BrainSummary>(),
  'brain.restore': write(PEOPLE, inBrain).returns<BrainSummary>(),
  /** Makes a member the owner, and the former owner an admin. */
  'brain.transfer': write(PEOPLE, inBrain.extend({ user: reference })).returns<Member>(),

  /** The enabled accounts that an admin could add. */
  'member.candidates': read(PEOPLE, inBrain).returns<{ usernames: string[] }>(),
  'member.list': read(PEOPLE, inBrain).returns<{ members: Member[] }>(),
  /** Adds a member, or changes their role. */
  'member.set': write(
    PEOPLE,
    inBrain.extend({ user: reference, role: z.enum(['reader', 'admin']) }),
  ).returns<Member>(),
  /** Their direct grants go too, so that rejoining restores nothing. */
  'member.remove': write(PEOPLE, inBrain.extend({ user: reference })).returns<Departure>(),
  'member.leave': write(PEOPLE, inBrain).returns<Departure>(),

  'environment.list': read(PEOPLE, inBrain).returns<{ environments: Environment[] }>(),
  'environment.add': write(PEOPLE, inBrain.extend({ name })).returns<Environment>(),
  'environment.rename': write(
    PEOPLE,
    inBrain.extend({ environment: reference, name, revision }),
  ).returns<Environment>(),
  /** A `conflict` that `names` whatever still refers to it. */
  'environment.remove': write(PEOPLE, inBrain.extend({ environment: reference })).returns<Done>(),
};
