import { randomUUID } from 'node:crypto';
import { environmentId, namedEnvironment } from '#electron/access/environments.ts';
import { requireMember } from '#electron/access/membership.ts';
import { audit } from '#electron/audit/record.ts';
import type { DeviceCaller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { named } from '#electron/store/values.ts';
import type { Operation } from '#shared/contract/discovery.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { requireInUse, requireWithinLimit } from './use.ts';

interface Place {
  brainId: string;
  environmentId: string | null;
}

/** An operation is immutable, so an equal one serves again, and a device cannot pile them up. */
function openOperation(context: Context<DeviceCaller>, input: Parsed<'operation.open'>): Operation {
  const { store, caller, now } = context;
  const brain = requireMember(context, input.brain);
  requireInUse(brain);
  requireWithinLimit(caller, brain.id);
  const facts = {
    deviceId: caller.device.id,
    brainId: brain.id,
    kind: input.kind,
    environmentId: environmentId(store, brain.id, input.environment),
  };
  const environment = namedEnvironment(store, facts.environmentId);
  const [existing] = store.column<string>(
    `SELECT id FROM operations WHERE device_id = @deviceId AND brain_id = @brainId
     AND kind = @kind AND environment_id IS @environmentId`,
    facts,
  );
  const id = existing ?? randomUUID();
  if (!existing) {
    store.run(
      `INSERT INTO operations (id, device_id, brain_id, kind, environment_id, created_at)
       VALUES (@id, @deviceId, @brainId, @kind, @environmentId, @now)`,
      { ...facts, id, now },
    );
    audit(context, 'operation.open', {
      brainId: brain.id,
      target: caller.device.name,
      detail: { kind: input.kind, environment: environment?.name },
    });
  }
  return { id, brain: named(brain), kind: input.kind, environment };
}

/** Refuses unless the calling device opened this operation for exactly this place. */
export function requireOperation(
  { store, caller }: Pick<Context<DeviceCaller>, 'store' | 'caller'>,
  id: string,
  place: Place,
): Operation['kind'] {
  const operation = store.get<Place & Pick<Operation, 'kind'>>(
    `SELECT brain_id AS brainId, environment_id AS environmentId, kind FROM operations
     WHERE id = ? AND device_id = ?`,
    id,
    caller.device.id,
  );
  if (!operation) {
    throw new Refusal('not_found', 'This device has no such operation. Call operation.open.');
  }
  if (operation.brainId !== place.brainId || operation.environmentId !== place.environmentId) {
    throw new Refusal(
      'forbidden',
      'The operation was opened for another Brain or environment. Open one for this request.',
    );
  }
  return operation.kind;
}

export const operationHandlers = {
  'operation.open': openOperation,
} satisfies Partial<Handlers>;
