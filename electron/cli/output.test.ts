import { expect, test } from 'vitest';
import { visible } from '#shared/words.ts';
import { futureInstant } from './options.ts';
import { table } from './output.ts';

test('spells out what a terminal would obey or hide, and keeps other text', () => {
  expect(visible('a\u001b[2J\r\n\u009b\u202e\u200b\u{e0041} é日本')).toBe(
    String.raw`a\u001b[2J\u000d\u000a\u009b\u202e\u200b\udb40\udc41 é日本`,
  );
});

test('leaves the value of JSON text as it is', () => {
  const value = { text: '\\\u202e\u009b\u{e0041}\n' };
  expect(JSON.parse(visible(JSON.stringify(value)))).toEqual(value);
});

test('aligns a table by what is shown', () => {
  const rows = [
    { name: 'a\nb', enabled: true },
    { name: null, enabled: false },
  ];
  expect(table(rows, '')).toEqual(['NAME      ENABLED', 'a\\u000ab  yes', '-         no']);
  expect(table([], 'None yet.')).toEqual(['None yet.']);
});

test('a time needs its zone', () => {
  const parse = futureInstant('--expires');
  expect(parse('2030-01-31T17:00+01:00')).toBe('2030-01-31T17:00:00+01:00');
  expect(() => parse('2030-01-31')).toThrow('with its zone');
});
