import { z } from 'zod';
import type { Tool } from '../manifest.ts';
import type { Unavailability } from './connections.ts';
import { inBrain, type Named, reference } from './fields.ts';
import { PEOPLE, read, write } from './method.ts';

/** Each person's implicit profile, which holds their personal connections. */
export const PERSONAL_PROFILE = 'personal';

export interface Descriptor extends Tool {
  connection: Named;
}

export interface DiscoveryPage {
  tools: Descriptor[];
  total: number;
  nextOffset: number | null;
  unavailable: { connection: Named; reason: Unavailability }[];
}

export interface Operation {
  id: string;
  brain: Named;
  kind: 'context' | 'tool';
  environment: Named | null;
}

const inEnvironment = inBrain.extend({ environment: reference.nullish() });
const page = inEnvironment.extend({ profile: reference, offset: z.int().nonnegative().default(0) });

export const discoveryMethods = {
  /** "Inspect cached tools": a person's view of what their devices would discover. */
  'tools.inspect': read(PEOPLE, page).returns<DiscoveryPage>(),

  'operation.open': write(
    ['device'],
    inEnvironment.extend({ kind: z.enum(['context', 'tool']) }),
  ).returns<Operation>(),

  'tools.discover': read(
    ['device'],
    page.extend({ operation: reference }),
  ).returns<DiscoveryPage>(),
};
