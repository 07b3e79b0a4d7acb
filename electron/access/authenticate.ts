import type { Caller, DeviceCaller, SessionCaller } from '#electron/dispatch/caller.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import type { Credentials } from '#electron/dispatch/types.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { findOwner, requireAccount, requireEnabled } from './account-rows.ts';
import { hashToken } from './tokens.ts';

interface SessionRow {
  id: string;
  name: string;
  isOwner: Flag;
}

interface DeviceRow extends SessionRow {
  deviceId: string;
  deviceName: string;
  limitBrainId: string;
  limitId: string | null;
}

function sessionCaller({ store, now }: Moment, via: SessionCaller['via'], token: string): Caller {
  const sessionHash = hashToken(token);
  const row = store.get<SessionRow>(
    `SELECT id, name, is_owner AS isOwner FROM sessions JOIN accounts ON id = account_id
     WHERE token_hash = ? AND expires_at > ? AND NOT disabled`,
    sessionHash,
    now,
  );
  if (!row) return { kind: 'visitor', via, account: null };
  const account = { id: row.id, name: row.name, isOwner: !!row.isOwner };
  return { kind: 'person', via, account, sessionHash };
}

function readDevice(store: Store, tokenHash: string): DeviceCaller {
  const row = store.get<DeviceRow>(
    `SELECT accounts.id, accounts.name, is_owner AS isOwner, devices.id AS deviceId,
       devices.name AS deviceName, limit_brain_id AS limitBrainId, limit_id AS limitId
     FROM devices JOIN accounts ON accounts.id = account_id
     WHERE token_hash = ? AND revoked_at IS NULL AND NOT disabled`,
    tokenHash,
  );
  if (!row) {
    throw new Refusal(
      'unauthenticated',
      'This token is unknown or revoked. Pair the device again.',
    );
  }
  const limit = row.limitId === null ? null : { brainId: row.limitBrainId, id: row.limitId };
  return {
    kind: 'device',
    via: 'device',
    account: { id: row.id, name: row.name, isOwner: !!row.isOwner },
    device: { id: row.deviceId, name: row.deviceName, limit },
  };
}

/** Only a commit can change the answer, and a token that is refused is not remembered. */
function deviceCaller(store: Store, tokenHash: string): DeviceCaller {
  return store.remember(`device ${tokenHash}`, () => readDevice(store, tokenHash));
}

function operatorCaller(store: Store, as: string | undefined): Caller {
  const owner = findOwner(store);
  if (!owner) return { kind: 'visitor', via: 'cli', account: null };
  const account = as === undefined ? owner : requireAccount(store, as);
  requireEnabled(account);
  const { id, name, isOwner } = account;
  return { kind: 'operator', via: 'cli', account: { id, name, isOwner } };
}

/** Tells who is calling, from the catalogue as it is now. */
export function createAuthenticator(
  store: Store,
  operatorToken: string,
): (credentials: Credentials, now: number) => Caller {
  const operatorHash = hashToken(operatorToken);
  // A host's session presents the same credentials for each of its calls.
  const hashes = new WeakMap<Credentials, string>();
  return (credentials: Credentials, now: number): Caller => {
    if (credentials.via === 'window' || credentials.via === 'browser') {
      const { via, token } = credentials;
      if (!token) return { kind: 'visitor', via, account: null };
      return sessionCaller({ store, now }, via, token);
    }
    if (!credentials.token) return { kind: 'unpaired', via: 'device', account: null };
    const tokenHash = hashes.get(credentials) ?? hashToken(credentials.token);
    hashes.set(credentials, tokenHash);
    if (credentials.via === 'socket' && tokenHash === operatorHash) {
      return operatorCaller(store, credentials.as);
    }
    return deviceCaller(store, tokenHash);
  };
}
