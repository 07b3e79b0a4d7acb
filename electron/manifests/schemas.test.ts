import { expect, it } from 'vitest';
import { compileCheck } from './schema-check.ts';
import { schemaProblems } from './schema-rules.ts';

const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
const DRAFT_2019 = 'https://json-schema.org/draft/2019-09/schema';
const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';
const TEXT = { type: 'string' };

it.each([
  ['a draft-07 tuple', { $schema: DRAFT_07, items: [TEXT] }, ['a', 1], [1]],
  [
    'a 2019-09 tuple',
    { $schema: DRAFT_2019, items: [TEXT], unevaluatedItems: false },
    ['a'],
    ['a', 1],
  ],
  ['a 2020-12 tuple', { $schema: DRAFT_2020, prefixItems: [TEXT] }, ['a', 1], [1]],
  ['no dialect, as 2020-12', { prefixItems: [TEXT] }, ['a'], [1]],
  ['unknown keywords and formats', { ...TEXT, format: 'colour', id: 'a', 'x-a': 1 }, 'a', 1],
  ['keywords that only Ajv knows', { ...TEXT, $async: true, nullable: false }, 'a', 1],
  ['a pattern that the u flag forbids', { pattern: '^https\\:' }, 'https:', 'ftp:'],
  ['a pattern that needs the u flag', { pattern: '^[\\u{1F600}-\\u{1F64F}]\\p{L}$' }, '🙂é', 'a1'],
  ['an escaped reference', { $ref: '#/$defs/a~1b%20c', $defs: { 'a/b c': TEXT } }, 'a', 1],
  ['an anchor', { $ref: '#text', $defs: { a: { $anchor: 'text', ...TEXT } } }, 'a', 1],
  ['a tree', { type: 'array', items: { $ref: '#' } }, [[[]]], [[1]]],
  [
    'a parameter named $ref',
    { properties: { $ref: TEXT }, default: { $ref: 'a' } },
    {},
    { $ref: 1 },
  ],
  [
    'unique items',
    { uniqueItems: true },
    [1, '1'],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
  ],
])('accepts and applies %s', (_kind, schema, fitting, misfit) => {
  const before = structuredClone(schema);
  const check = compileCheck(schema);
  expect([...schemaProblems(schema, '$')]).toEqual([]);
  expect(check(fitting)).toEqual([]);
  expect(check(misfit)).not.toEqual([]);
  expect(schema).toEqual(before);
});

it.each([
  [
    '$.$schema',
    'draft-07, 2019-09 or 2020-12',
    { $schema: 'http://json-schema.org/draft-04/schema#' },
  ],
  ['$.items', 'must be object or boolean in JSON Schema 2020-12', { items: [TEXT] }],
  ['$.properties.a.type', 'must be one of', { properties: { a: { type: 'text' } } }],
  ['$.not.$ref', 'points at nothing', { not: { $ref: '#/$defs/gone' } }],
  ['$.$ref', 'points at nothing', { $ref: '#/__proto__' }],
  ['$.$ref', 'must be local', { $ref: 'https://example.com/schema.json' }],
  ['$.anyOf[0].$ref', 'must be local', { anyOf: [{ $ref: 'other.json' }] }],
  ['$.extra.$ref', 'must be local', { $ref: '#/extra', extra: { $ref: 'file:///a' } }],
  ['$.pattern', 'regular expression', { pattern: '(' }],
  ['$.patternProperties["["]', 'regular expression', { patternProperties: { '[': {} } }],
])('reports %s: %s', (path, words, schema) => {
  expect([...schemaProblems(schema, '$')]).toEqual([
    { path, message: expect.stringContaining(words) },
  ]);
});

const doubling = Array.from({ length: 50 }, (_, index) => {
  const next = { $ref: `#/$defs/${index + 1}` };
  return { allOf: [next, next] };
});

it.each([
  ['a catastrophic pattern', { pattern: '^(a+)+$' }],
  ['a reference to itself', { $ref: '#' }],
  [
    'a ring of references',
    { $ref: '#/$defs/a', $defs: { a: { $ref: '#/$defs/b' }, b: { $ref: '#/$defs/a' } } },
  ],
  [
    'references that double',
    { $ref: '#/$defs/0', $defs: { ...Object.fromEntries(doubling.entries()), 50: TEXT } },
  ],
])('is not stalled by %s, and lets no value through', (_kind, schema) => {
  expect([...schemaProblems(schema, '$')]).toEqual([]);
  expect(compileCheck(schema)(`${'a'.repeat(60)}!`)).toEqual([
    { path: '$', message: expect.stringContaining('cannot be checked') },
  ]);
});
