import { z } from 'zod';
import type { ConnectionSummary } from './connections.ts';
import { inBrain, name, type Named, note, reference, revision } from './fields.ts';
import type { Rights, RightsSource } from './grants.ts';
import { type Done, PEOPLE, read, write } from './method.ts';

export interface ProfileSummary extends Named {
  description: string;
  environment: Named | null;
  enabled: boolean;
  connectionCount: number;
  toolCount: number;
  /** What listing its tools costs a model: a token for every four bytes of their JSON. */
  tokenEstimate: number;
  /** The caller's effective rights. */
  rights: Rights;
  revision: number;
}

export interface ProfileDetail extends ProfileSummary {
  connections: ConnectionSummary[];
  /** Where the caller's rights come from. */
  sources: RightsSource[];
}

const oneProfile = inBrain.extend({ profile: reference });

const editable = z
  .object({
    name,
    description: note,
    environment: reference.nullable(),
    enabled: z.boolean(),
    connections: z.array(reference).max(1000),
  })
  .partial();

export const profileMethods = {
  /** The profiles on which the caller has any right. */
  'profile.list': read(PEOPLE, inBrain).returns<{ profiles: ProfileSummary[] }>(),
  'profile.get': read(PEOPLE, oneProfile).returns<ProfileDetail>(),

  'profile.create': write(
    PEOPLE,
    inBrain.extend({ ...editable.shape, name }),
  ).returns<ProfileDetail>(),

  /** Fields that are left out keep their values. `connections` replaces the whole set. */
  'profile.update': write(
    PEOPLE,
    oneProfile.extend({ ...editable.shape, revision }),
  ).returns<ProfileDetail>(),

  'profile.remove': write(PEOPLE, oneProfile).returns<Done>(),
};
