import type { Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';

const PER_BRAIN = {
  profiles: { most: LIMITS.profilesPerBrain, noun: 'profiles' },
  agents: { most: LIMITS.agentsPerBrain, noun: 'Agents' },
  workflows: { most: LIMITS.workflowsPerBrain, noun: 'Workflows' },
};

/** Refuses unless the Brain may have one more row in this table. */
export function requireRoomInBrain(
  store: Store,
  brainId: string,
  table: keyof typeof PER_BRAIN,
): void {
  const { most, noun } = PER_BRAIN[table];
  if (store.count(`SELECT count(*) FROM ${table} WHERE brain_id = ?`, brainId) < most) return;
  throw new Refusal('capacity', `A Brain holds at most ${most} ${noun}. Remove one first.`);
}
