import { expect, test } from 'vitest';
import { expand } from './references.ts';

const scope = {
  inputs: { count: 3, trap: '{{inputs.count}} $&' },
  steps: { a: { text: 'hello', data: { items: [{ 'odd key': null, name: 'x' }] } } },
};

test.each([
  ['{{inputs.count}}', 3],
  ['{{ inputs.count }} of {{steps.a.text}}', '3 of hello'],
  ['{{steps.a.data.items[0]["odd key"]}}', null],
  ['{{steps.a.data.items}}!', '[{"odd key":null,"name":"x"}]!'],
  [[{ deep: '{{steps.a.data.items[0].name}}' }], [{ deep: 'x' }]],
  ['{{inputs.trap}}', '{{inputs.count}} $&'],
  ['- {{inputs.trap}}', '- {{inputs.count}} $&'],
  ['{{title}} {{!inputs.count}}', '{{title}} {{inputs.count}}'],
])('%j becomes %j', (value, expected) => {
  expect(expand({ value }, scope)).toEqual({ value: expected });
});

test.each(['{{steps.a.data.missing}}', '{{steps.a.data.constructor}}'])(
  '%s has no value',
  (value) => {
    expect(() => expand({ value }, scope)).toThrow('has no value');
  },
);

test('arguments cannot grow without bound', () => {
  const large = { inputs: { text: 'x'.repeat(2 ** 20) }, steps: {} };
  expect(() => expand({ value: '{{inputs.text}}'.repeat(40) }, large)).toThrow('32 MiB');
});
