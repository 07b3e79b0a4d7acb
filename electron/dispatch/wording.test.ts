import { expect, test } from 'vitest';
import { z } from 'zod';
import { FAKE_TOKEN } from '#fixtures/manifests/secrets.ts';
import type { Refusal } from '#shared/errors.ts';
import { parseInput } from './problems.ts';

const entry = z.strictObject({ name: z.string(), expiresAt: z.string().optional() });
const kinds = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('user') }),
  z.object({ kind: z.literal('group') }),
]);

function problemsOf(schema: z.ZodType, input: unknown) {
  try {
    return parseInput(schema, input);
  } catch (error) {
    return (error as Refusal).details.problems;
  }
}

test.each<[z.ZodType, unknown, string]>([
  [z.string(), undefined, 'is required'],
  [z.enum(['a', 'b']), undefined, 'is required'],
  [z.string(), null, 'must be a string'],
  [z.int(), 1.5, 'must be a whole number'],
  [z.boolean(), 'yes', 'must be true or false'],
  [z.array(z.string()), 'use', 'must be a list'],
  [z.enum(['reader', 'admin']), FAKE_TOKEN, 'must be one of reader, admin'],
  [z.literal(true), false, 'must be true'],
  [z.int().min(1), 0, 'must be at least 1'],
  [z.int().positive(), 0, 'must be more than 0'],
  [z.int().max(86_400), 1e6, 'must be at most 86,400'],
  [z.string().min(1), '', 'must not be empty'],
  [z.string().max(2), 'abc', 'must be at most 2 characters'],
  [z.array(z.int()).max(2), [1, 2, 3], 'must have at most 2 entries'],
  [z.iso.datetime(), '2030-13-45', 'must be a time with its zone, such as 2030-01-31T17:00:00Z'],
  [z.union([z.string(), z.int()]), [], 'is not in a form that this field takes'],
  [z.string('keeps its own words'), 1, 'keeps its own words'],
  [z.strictObject({}), { a: 1 }, 'has the unknown field "a"; it takes no fields'],
  [entry, { name: '', expireAt: 1 }, 'has the unknown field "expireAt"; did you mean "expiresAt"?'],
  [
    entry,
    { name: '', [FAKE_TOKEN]: 1, b: 1, c: 1, d: 1 },
    'has the unknown fields "…", "b", "c" and 1 more; the fields are name, expiresAt',
  ],
])('words fault %#', (schema, input, message) => {
  expect(problemsOf(schema, input)).toEqual([{ path: '$', message }]);
});

test('names the kinds that a field may have', () => {
  expect(problemsOf(kinds, { kind: 'team' })).toEqual([
    { path: '$.kind', message: 'must be one of user, group' },
  ]);
});

test('leaves a key that could be a secret out of the path', () => {
  expect(problemsOf(z.record(z.string(), z.string()), { [FAKE_TOKEN]: 1 })).toEqual([
    { path: '$[…]', message: 'must be a string' },
  ]);
});
