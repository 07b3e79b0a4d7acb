import { expect, test } from 'vitest';
import { sanitise } from './explain.ts';
import { Redactor } from './redact.ts';

test('a secret with Windows line ends, or one printed in colours, is redacted', () => {
  const key = 'first-line\r\nsecond-line';
  const redactor = new Redactor([key, 'planted-token']);
  expect(sanitise(`${key} planted-\u001b[1mtoken`, redactor)).toBe('[redacted] [redacted]');
});
