import { z } from 'zod';
import { LIMITS } from '../limits.ts';

/** Something that exists, by name or id. */
export const reference = z.string().trim().min(1, 'must not be empty').max(200);

export const name = z
  .string()
  .trim()
  .normalize('NFC')
  .min(1, 'must not be empty')
  .max(LIMITS.nameCharacters, `must be at most ${LIMITS.nameCharacters} characters`)
  // These would let one name pass for another on a screen.
  .regex(
    /^[^\p{Cc}\p{Cs}\p{Bidi_Control}\u200B\u2060\uFEFF]*$/u,
    'must not hold control or invisible characters',
  );

export const note = z
  .string()
  .trim()
  .max(LIMITS.noteCharacters, `must be at most ${LIMITS.noteCharacters} characters`);

export const username = z
  .string()
  .trim()
  .normalize('NFC')
  .max(64, 'must be at most 64 characters')
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+ -]*$/u,
    'must start with a letter or digit, and hold only those, spaces and . _ @ + -',
  );

export const password = z.string().max(1024);

export const newPassword = password.min(
  LIMITS.passwordMinimum,
  `must be at least ${LIMITS.passwordMinimum} characters`,
);

/** The revision that the editor saw. Only the CLI, which shows no editor, may leave it out. */
export const revision = z.int().nonnegative().optional();

export const nothing = z.strictObject({});

/** `brain` may be left out by someone who is in just one. */
export const inBrain = z.strictObject({ brain: reference.optional() });

export interface Named {
  id: string;
  name: string;
}

/** An ISO 8601 instant in UTC. */
export type Instant = string;
