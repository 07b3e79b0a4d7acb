import { randomInt } from 'node:crypto';
import type { Caller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { instant } from '#electron/store/values.ts';
import type { Device, Pairing } from '#shared/contract/devices.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { enrolDevice } from './devices.ts';
import { Quota } from './quota.ts';
import { hashToken, newToken } from './tokens.ts';

const PAIRING_MS = 5 * 60_000;
/** Enough for a team that pairs at one time, behind one address. */
const PAIRINGS_PER_SENDER = 20;
const REMOTE_PAIRINGS = 5000;

/** No two of these look alike, and they spell no words. Eight of them are 37 bits. */
const CODE_ALPHABET = 'BCDFGHJKMNPQRTVWXY2346789';
const CODE_LENGTH = 8;

interface PairingRow {
  code: string;
  tokenHash: string;
  name: string;
  expiresAt: number;
}

function newCode(): string {
  const pick = (): string => CODE_ALPHABET.charAt(randomInt(CODE_ALPHABET.length));
  return Array.from({ length: CODE_LENGTH }, pick).join('');
}

function requirePairing({ store, now }: Context, typed: string): PairingRow {
  const pairing = store.get<PairingRow>(
    `SELECT code, token_hash AS tokenHash, name, expires_at AS expiresAt FROM pairings
     WHERE code = ? AND expires_at > ?`,
    typed.toUpperCase().replace(/[\s\p{Dash}]/gu, ''),
    now,
  );
  if (pairing) return pairing;
  throw new Refusal(
    'not_found',
    'No device is waiting with that code. A code lasts five minutes: pair again for a new one.',
  );
}

/** Pairings at the public address are counted apart, so strangers cannot crowd out the socket. */
function takePlace({ store, now, sender }: Context<Caller>, remote: Quota): void {
  const [waiting, most] =
    sender === undefined
      ? [store.count('SELECT count(*) FROM pairings') - remote.size(now), LIMITS.pendingPairings]
      : [remote.size(now), REMOTE_PAIRINGS];
  if (waiting >= most) {
    throw new Refusal(
      'throttled',
      `${most} devices are waiting to be paired. Try again in five minutes.`,
    );
  }
  if (sender !== undefined) remote.take(sender, now);
}

function start(context: Context<Caller>, input: Parsed<'pairing.start'>, remote: Quota): Pairing {
  const { store, now } = context;
  store.run('DELETE FROM pairings WHERE expires_at <= ?', now);
  takePlace(context, remote);
  const code = newCode();
  const token = newToken('device');
  const expiresAt = now + PAIRING_MS;
  store.run(
    'INSERT INTO pairings (code, token_hash, name, expires_at) VALUES (?, ?, ?, ?)',
    code,
    hashToken(token),
    input.name,
    expiresAt,
  );
  return { code: `${code.slice(0, 4)}-${code.slice(4)}`, token, expiresAt: instant(expiresAt) };
}

function check(
  { store, now }: Context<Caller>,
  input: Parsed<'pairing.check'>,
): Output<'pairing.check'> {
  const tokenHash = hashToken(input.token);
  if (store.get('SELECT 1 FROM devices WHERE token_hash = ? AND revoked_at IS NULL', tokenHash)) {
    return { state: 'approved' };
  }
  const waiting = store.get(
    'SELECT 1 FROM pairings WHERE token_hash = ? AND expires_at > ?',
    tokenHash,
    now,
  );
  return { state: waiting ? 'pending' : 'expired' };
}

function preview(context: Context, input: Parsed<'device.preview'>): Output<'device.preview'> {
  const { name, expiresAt } = requirePairing(context, input.code);
  return { name, expiresAt: instant(expiresAt) };
}

function approve(context: Context, input: Parsed<'device.approve'>): Device {
  const pairing = requirePairing(context, input.code);
  context.store.run('DELETE FROM pairings WHERE code = ?', pairing.code);
  return enrolDevice(context, { ...input, name: input.name ?? pairing.name }, pairing.tokenHash);
}

export function pairingHandlers(): Handlers<
  'pairing.start' | 'pairing.check' | 'device.preview' | 'device.approve'
> {
  const remote = new Quota(PAIRINGS_PER_SENDER, PAIRING_MS, 'pairings from your network');
  return {
    'pairing.start': (context, input) => start(context, input, remote),
    'pairing.check': check,
    'device.preview': preview,
    'device.approve': approve,
  };
}
