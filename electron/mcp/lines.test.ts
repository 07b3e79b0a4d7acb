import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineReader } from './lines.ts';

function read(text: string, chunkBytes: number, bytes: number) {
  const seen: unknown[] = [];
  const reader = lineReader((line) => seen.push(line.toString()), {
    bytes,
    onOverlong: (id) => seen.push({ id }),
  });
  const all = Buffer.from(text);
  for (let at = 0; at < all.length; at += chunkBytes) reader(all.subarray(at, at + chunkBytes));
  return seen;
}

test('lines come whole, however they are cut', async () => {
  const line = fc.string({ unit: 'grapheme' }).map((text) => `${text.replaceAll('\n', '')}\n`);
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 40 }), (lines, size) => {
    expect(read(`${lines.join('')}unfinished`, size, 10_000)).toEqual(lines);
  });
  await fc.assert(property, { seed: 1 });
});

test('a line of exactly the limit passes, and one byte more does not', () => {
  expect(read('12345\n123456\n1\n', 2, 5)).toEqual(['12345\n', { id: null }, '1\n']);
});

const params = { arguments: { text: 'x'.repeat(2000), id: 9 } };

test.each([
  [{ jsonrpc: '2.0', id: 7, method: 'tools/call', params }, 7],
  [{ method: 'tools/call', params, jsonrpc: '2.0', id: 'a-1' }, 'a-1'],
  [{ jsonrpc: '2.0', method: 'notifications/other', params }, null],
])('an overlong message is refused under its own id, never that of an argument', (message, id) => {
  expect(read(`${JSON.stringify(message)}\n`, 7, 1000)).toEqual([{ id }]);
});
