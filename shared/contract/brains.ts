import { z } from 'zod';
import { inBrain, name, type Named, nothing, reference } from './fields.ts';
import { PEOPLE, read, write } from './method.ts';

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

export interface Environment extends Named {
  revision: number;
}

export const brainMethods = {
  'brain.list': read(PEOPLE, nothing).returns<{ brains: BrainSummary[] }>(),
  'member.list': read(PEOPLE, inBrain).returns<{ members: Member[] }>(),
  /** Adds a member, or changes their role. */
  'member.set': write(
    PEOPLE,
    inBrain.extend({ user: reference, role: z.enum(['reader', 'admin']) }),
  ).returns<Member>(),
  'environment.list': read(PEOPLE, inBrain).returns<{ environments: Environment[] }>(),
  'environment.add': write(PEOPLE, inBrain.extend({ name })).returns<Environment>(),
};
