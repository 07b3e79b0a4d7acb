import { randomBytes, scrypt, type ScryptOptions, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';

const deriveKey = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

export interface ScryptCost {
  N: number;
  r: number;
  p: number;
}

const SCRYPT_COST: ScryptCost = { N: 2 ** 15, r: 8, p: 3 };

/** 32 bytes from a password, whichever Unicode form a keyboard gave it. */
export function stretch(password: string, salt: Buffer, cost: ScryptCost): Promise<Buffer> {
  return deriveKey(password.normalize('NFKC'), salt, 32, { ...cost, maxmem: 256 * 1024 * 1024 });
}

/** The hash names its cost, so that a later, higher one leaves it usable. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await stretch(password, salt, SCRYPT_COST);
  const { N, r, p } = SCRYPT_COST;
  return ['scrypt', N, r, p, salt.toString('base64'), key.toString('base64')].join('$');
}

export async function verifyPassword(password: string, stored: string | null): Promise<boolean> {
  if (stored === null) {
    // As slow as a real check, so that timing does not tell which accounts exist.
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = '', key = ''] = stored.split('$');
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await stretch(password, Buffer.from(salt, 'base64'), cost);
  return timingSafeEqual(derived, Buffer.from(key, 'base64'));
}
