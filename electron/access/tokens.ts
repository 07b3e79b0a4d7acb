import { hash, randomBytes } from 'node:crypto';

/** A prefix tells a person, and a secret scanner, what a stray token is. */
const PREFIXES = {
  session: 'bcs',
  device: 'bcd',
  operator: 'bco',
  invitation: 'bci',
  setup: 'bcf',
} as const;

export function newToken(kind: keyof typeof PREFIXES): string {
  return `${PREFIXES[kind]}_${randomBytes(32).toString('base64url')}`;
}

/** Picks a token out of what a person pasted: a link, or a message with the token in it. */
export function findToken(kind: keyof typeof PREFIXES, text: string): string | undefined {
  return new RegExp(`${PREFIXES[kind]}_[\\w-]{43}`).exec(text)?.[0];
}

/** Tokens are random, so a fast hash protects them, and comparing hashes leaks nothing. */
export function hashToken(token: string): string {
  return hash('sha256', token, 'base64url');
}
