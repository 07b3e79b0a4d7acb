import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor, redactUrls } from './redact.ts';

test('a secret is masked in each common encoding', async () => {
  const secrets = fc.string({ unit: 'grapheme', minLength: 8 }).map((text) => `<${text}>`);
  const property = fc.property(secrets, (secret) => {
    const bytes = Buffer.from(secret);
    const forms = [
      secret,
      encodeURIComponent(secret),
      JSON.stringify(secret).slice(1, -1),
      bytes.toString('base64'),
      bytes.toString('base64url'),
    ];
    const redactor = new Redactor([secret]);
    for (const form of forms) expect(redactor.text(`a ${form} z`)).toBe('a [redacted] z');
    for (const user of ['a:', 'ab:', 'abc:']) {
      const basic = Buffer.from(`${user}${secret}!`).toString('base64');
      expect(redactor.text(basic)).toMatch(/^.{0,6}\[redacted\].{0,5}$/);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('JSON is redacted in keys, values and numbers, and the original is left alone', () => {
  const value = { 'planted-value': [{ said: 'planted-value-2' }, 73914682, 5, null] };
  const redactor = new Redactor(['planted-value', 'planted-value-2', '73914682']);
  expect(redactor.json(value)).toEqual({
    '[redacted]': [{ said: '[redacted]' }, '[redacted]', 5, null],
  });
  expect(value).toHaveProperty('planted-value');
});

test('a short secret is masked only where it stands alone', () => {
  expect(new Redactor(['', 'test']).text('latest: test')).toBe('latest: [redacted]');
});

test('an address loses its user-info and query', () => {
  expect(redactUrls('at https://me:pw@a.test/p?key=1 now')).toBe('at https://a.test/p?… now');
});

test('a short password of letters is masked in a list of tools too', () => {
  const tool = { default: 'Xkqjzmwpvb', name: 'postgres_query' };
  expect(new Redactor(['Xkqjzmwpvb', 'postgres']).listing(tool)).toEqual({
    default: '[redacted]',
    name: 'postgres_query',
  });
});
