import { z } from 'zod';
import { inBrain, type Instant, name, type Named, nothing, reference } from './fields.ts';
import { type Done, PEOPLE, read, write } from './method.ts';

export interface Device extends Named {
  /** The one profile or Agent that it may reach. It has neither once that is deleted or hidden. */
  limit: { brain: Named | null; profile: Named | null; agent?: Named } | null;
  createdAt: Instant;
  revokedAt: Instant | null;
}

export interface Pairing {
  /** What the device shows, and its person types in. */
  code: string;
  /** The device's token. It opens nothing until the code is approved. */
  token: string;
  expiresAt: Instant;
}

/** `profile` or `agent` limits the device to that one. */
const limited = inBrain.extend({ profile: reference.optional(), agent: reference.optional() });

const PROGRAMS = ['unpaired', 'visitor', 'operator'] as const;

export const deviceMethods = {
  /** The caller's own devices, and the socket on which they reach the service. */
  'device.list': read(PEOPLE, nothing).returns<{ devices: Device[]; socket: string }>(),

  /** The only reply that ever holds this token. */
  'device.create': write(PEOPLE, limited.extend({ name })).returns<Device & { token: string }>(),
  'device.revoke': write(PEOPLE, z.strictObject({ device: reference })).returns<Done>(),

  /** Shows who is asking, before the person confirms. */
  'device.preview': read(PEOPLE, z.strictObject({ code: reference })).returns<{
    name: string;
    expiresAt: Instant;
  }>(),

  'device.approve': write(
    PEOPLE,
    limited.extend({ code: reference, name: name.optional() }),
  ).returns<Device>(),

  'pairing.start': write(PROGRAMS, z.strictObject({ name })).returns<Pairing>(),

  'pairing.check': read(PROGRAMS, z.strictObject({ token: reference })).returns<{
    state: 'pending' | 'approved' | 'expired';
  }>(),
};
