import { z } from 'zod';
import { type JsonObject, type Placement, PLACEMENTS, type Transport } from '../manifest.ts';
import { inBrain, name, type Named, note, reference, revision } from './fields.ts';
import { type Done, PEOPLE, read, write } from './method.ts';

/** Why a connection is left out of discovery. None of these says anything about its health. */
export type Unavailability = 'connection_disabled' | 'definition_disabled' | 'settings_invalid';

export interface ConnectionSummary extends Named {
  slug: string;
  description: string;
  personal: boolean;
  definition: { key: string; name: string };
  transport: Transport;
  environment: Named | null;
  enabled: boolean;
  /** Only admins can add a restricted connection to a profile. */
  restricted: boolean;
  unavailable: Unavailability | null;
  /** How many tools it offers to discovery. */
  toolCount: number;
  revision: number;
}

export interface ConnectionConfiguration {
  target: string;
  placement: Placement;
  runner: string | null;
  credentialAlias: string | null;
  settings: JsonObject;
  /** Why it no longer fits its definition, after an update of that. */
  misfit: string | null;
}

export interface ConnectionDetail extends ConnectionSummary {
  /** Null for a caller who may not change the connection. */
  configuration: ConnectionConfiguration | null;
  /** The profiles that hold it, of those that the caller can see. */
  profiles: Named[];
}

/** A Brain's connections or, with `personal`, the caller's own. */
export const inScope = inBrain.extend({ personal: z.boolean().optional() });
export const oneConnection = inScope.extend({ connection: reference });

const editable = z
  .object({
    name,
    description: note,
    environment: reference.nullable(),
    target: z.string().trim().max(2048),
    placement: z.enum(PLACEMENTS),
    runner: name.nullable(),
    credentialAlias: reference.nullable(),
    settings: z.record(z.string(), z.unknown()),
    enabled: z.boolean(),
    restricted: z.boolean(),
  })
  .partial();

export const connectionMethods = {
  'connection.list': read(PEOPLE, inScope).returns<{ connections: ConnectionSummary[] }>(),
  'connection.get': read(PEOPLE, oneConnection).returns<ConnectionDetail>(),

  'connection.add': write(
    PEOPLE,
    inScope.extend({ ...editable.shape, name, definition: reference }),
  ).returns<ConnectionDetail>(),

  /** Fields that are left out keep their values. */
  'connection.update': write(
    PEOPLE,
    oneConnection.extend({ ...editable.shape, revision }),
  ).returns<ConnectionDetail>(),

  /** While profiles hold it, this is a `conflict` that `names` them, unless `confirmed`. */
  'connection.remove': write(
    PEOPLE,
    oneConnection.extend({ confirmed: z.boolean().default(false) }),
  ).returns<Done>(),
};
