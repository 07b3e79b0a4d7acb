import type { Role } from './brains.ts';
import { inBrain, type Instant, type Named, reference } from './fields.ts';
import type { Right } from './grants.ts';
import { PEOPLE, read } from './method.ts';

/** The rights that are held. One is `direct` if a grant names the person, whatever else gives it. */
export interface MatrixCell extends Partial<Record<Right, 'direct' | 'inherited'>> {
  /** When the first of these rights runs out from all its sources. */
  expiresAt?: Instant;
}

export interface MatrixProfile extends Named {
  enabled: boolean;
  environment: Named | null;
}

export interface MatrixPerson extends Named {
  role: Role;
  /** A disabled account holds nothing. */
  disabled: boolean;
  /** One for each profile, in their order. Null where the caller may not know. */
  cells: (MatrixCell | null)[];
}

export interface AccessMatrix {
  profiles: MatrixProfile[];
  people: MatrixPerson[];
}

export interface ExplainedStep {
  id: string;
  title: string;
  /** The steps after a failed one are `skipped`. */
  outcome: 'passed' | 'failed' | 'skipped';
  /** For a failed step: the cause and its remedy. */
  message: string | null;
  notes: string[];
}

export interface Explanation {
  allowed: boolean;
  /** The id of the step that failed. */
  failedAt: string | null;
  steps: ExplainedStep[];
  /** What the connection offers, where the asker may see it: the tools to ask about next. */
  tools: string[];
}

export const rightsMethods = {
  /** The caller's own row, and every member's rights on the profiles that the caller can share. */
  'rights.matrix': read(PEOPLE, inBrain).returns<AccessMatrix>(),

  /** Asking about someone else needs Share on the profile. */
  'rights.explain': read(
    PEOPLE,
    inBrain
      .extend({
        user: reference.optional(),
        profile: reference,
        environment: reference.nullish(),
        connection: reference.optional(),
        tool: reference.optional(),
      })
      .refine(({ connection, tool }) => connection !== undefined || tool === undefined, {
        path: ['connection'],
        message: 'must be named with a tool',
      }),
  ).returns<Explanation>(),
};
