import { randomUUID } from 'node:crypto';
import { findAgent, isVisible, requireAgent } from '#electron/agents/agent-rows.ts';
import { audit } from '#electron/audit/record.ts';
import { findProfile } from '#electron/catalogue/profile-rows.ts';
import { hasAnyRight, requireVisibleProfile, standingOf } from '#electron/catalogue/rights.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { BY_KEY, instant, named, nameKey } from '#electron/store/values.ts';
import type { Device } from '#shared/contract/devices.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { byName } from '#shared/name-order.ts';
import { findMembership, type Membership, requireMember } from './membership.ts';
import { hashToken, newToken } from './tokens.ts';

interface DeviceRow {
  id: string;
  name: string;
  limitBrainId: string | null;
  limitId: string | null;
  createdAt: number;
  revokedAt: number | null;
}

type Limit = Pick<DeviceRow, 'limitBrainId' | 'limitId'>;

const DEVICES = `SELECT id, name, limit_brain_id AS limitBrainId, limit_id AS limitId,
  created_at AS createdAt, revoked_at AS revokedAt FROM devices WHERE account_id = @accountId`;

/** A profile that is no longer shared with the device's person looks like one that is gone. */
function visibleProfile(context: Context, brain: Membership, id: string): Named | null {
  if (id === PERSONAL_PROFILE) return { id, name: PERSONAL_PROFILE };
  const profile = findProfile(context.store, brain.id, id);
  return profile && hasAnyRight(standingOf(context, brain, id).effective) ? named(profile) : null;
}

function describeLimit(context: Context, row: DeviceRow): Device['limit'] {
  if (row.limitBrainId === null || row.limitId === null) return null;
  const brain = findMembership(context.store, context.caller.account.id, row.limitBrainId);
  if (!brain) return { brain: null, profile: null };
  const agent = findAgent(context.store, brain.id, row.limitId);
  if (agent?.id === row.limitId && isVisible(brain, agent)) {
    return { brain: named(brain), profile: null, agent: named(agent) };
  }
  return { brain: named(brain), profile: visibleProfile(context, brain, row.limitId) };
}

function describe(context: Context, row: DeviceRow): Device {
  return {
    ...named(row),
    limit: describeLimit(context, row),
    createdAt: instant(row.createdAt),
    revokedAt: instant(row.revokedAt),
  };
}

export function findActiveDevice({ store, caller }: Context, name: string): DeviceRow | undefined {
  return store.get(`${DEVICES} AND revoked_at IS NULL AND ${BY_KEY}`, {
    accountId: caller.account.id,
    key: nameKey(name),
  });
}

function resolveLimit(context: Context, input: Parsed<'device.create'>): Limit {
  if (input.agent !== undefined) {
    if (input.profile !== undefined) {
      throw new Refusal('invalid', 'agent: limit a device to an Agent or a profile, not both');
    }
    const brain = requireMember(context, input.brain);
    return { limitBrainId: brain.id, limitId: requireAgent(context.store, brain, input.agent).id };
  }
  if (input.profile === undefined) return { limitBrainId: null, limitId: null };
  const brain = requireMember(context, input.brain);
  const limitId =
    nameKey(input.profile) === PERSONAL_PROFILE
      ? PERSONAL_PROFILE
      : requireVisibleProfile(context, brain, input.profile).profile.id;
  return { limitBrainId: brain.id, limitId };
}

/** Gives the caller a device that the token with this hash opens. */
export function enrolDevice(
  context: Context,
  input: Parsed<'device.create'>,
  tokenHash: string,
): Device {
  const { store, caller, now } = context;
  const { name } = input;
  const row = { id: randomUUID(), name, ...resolveLimit(context, input), createdAt: now };
  if (findActiveDevice(context, name)) {
    throw new Refusal('conflict', `You have a device "${name}". Revoke it, or use another name.`);
  }
  store.run(
    `INSERT INTO devices (id, account_id, name, name_key, token_hash, limit_brain_id, limit_id, created_at)
     VALUES (@id, @accountId, @name, @key, @tokenHash, @limitBrainId, @limitId, @createdAt)`,
    { ...row, accountId: caller.account.id, key: nameKey(name), tokenHash },
  );
  audit(context, 'device.create', { target: name, detail: { limited: row.limitId !== null } });
  return describe(context, { ...row, revokedAt: null });
}

export function createDevice(
  context: Context,
  input: Parsed<'device.create'>,
): Output<'device.create'> {
  const token = newToken('device');
  return { ...enrolDevice(context, input, hashToken(token)), token };
}

export function revokeDevice(context: Context, input: Parsed<'device.revoke'>): Done {
  const device = findActiveDevice(context, input.device);
  if (!device) throw new Refusal('not_found', `You have no active device "${input.device}".`);
  context.store.run('UPDATE devices SET revoked_at = ? WHERE id = ?', context.now, device.id);
  audit(context, 'device.revoke', { target: device.name });
  return {};
}

function listDevices(context: Context): Device[] {
  const rows = context.store.all<DeviceRow>(`${DEVICES} ORDER BY created_at DESC`, {
    accountId: context.caller.account.id,
  });
  const devices = byName(rows).map((row) => describe(context, row));
  return [
    ...devices.filter(({ revokedAt }) => !revokedAt),
    ...devices.filter(({ revokedAt }) => revokedAt),
  ];
}

export function deviceHandlers(
  socket: string,
): Handlers<'device.list' | 'device.create' | 'device.revoke'> {
  return {
    'device.list': (context) => ({ devices: listDevices(context), socket }),
    'device.create': createDevice,
    'device.revoke': revokeDevice,
  };
}
