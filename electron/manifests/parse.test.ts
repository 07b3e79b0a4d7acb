import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { FAKE_TOKEN } from '#fixtures/manifests/secrets.ts';
import { decodeText } from '#shared/text.ts';
import { inspectManifest, readManifest } from './inspect.ts';
import { parseJson } from './parse.ts';

const manifest = aManifest('notes', { description: 'Café “notes” // and /* more */' });
const clean = JSON.stringify(manifest, null, 2);

it.each([
  ['a byte-order mark', `\uFEFF${clean}`],
  ['UTF-16 LE', decodeText(Buffer.from(`\uFEFF${clean}`, 'utf16le'))],
  ['UTF-16 BE', decodeText(Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16())],
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['comments', `// Notes\n${clean.replace('{', '{ /* approved */')} // end`],
  ['trailing commas', clean.replace(/(["\]}e])(\n *[\]}])/g, '$1,$2')],
  ['a Markdown fence', `\`\`\`json\n${clean}\n\`\`\`\n`],
  ['a fence after a byte-order mark, with CRLF', `\uFEFF~~~ JSON\r\n${clean}\r\n~~~`],
  ['an editor’s $schema', clean.replace('{', '{"$schema": "./manifest.schema.json",')],
])('reads a file with %s as the clean one', (_kind, text) => {
  expect(readManifest(text).manifest).toEqual(manifest);
});

it.each([
  [`{\r\n  "a": "${FAKE_TOKEN}"\r\n  "b": 1}`, 'line 3, column 3: a comma is missing'],
  [`{"a": ${FAKE_TOKEN}}`, 'line 1, column 7: unexpected text'],
  ['\uFEFF{“key”: “notes”}', 'line 1, column 2: curly quotes'],
  ['{"key": "notes”,\n"name": "a"}', 'a string is not closed'],
  ['{\n\u00A0\u00A0"key": 1}', 'line 2, column 1: a non-breaking or invisible space'],
  [decodeText(Buffer.from(clean, 'utf16le')), 'save the file as UTF-8'],
  ['{"command": "C:\\Program Files"}', 'a backslash in a string must be doubled'],
  ['```json\n{"a" 1}\n```', 'line 2, column 6: a colon is missing'],
  ['```json\n{"a": 1\n```\n', 'a closing } is missing'],
  ['Here it is:\n```json\n{}\n```', 'line 1, column 1: there is text outside the Markdown fence'],
  ['```\n{}\n```\nEnjoy', 'line 4, column 1: there is text outside the Markdown fence'],
  ['```json {} ```', 'a backtick, as of a Markdown fence'],
  ['SQLite format 3\0', 'it is a database, such as a backup'],
  ['{"format": 1, "members": []}', 'is a Brain’s file'],
  ['{"a": 1', 'a closing } is missing'],
  ['{} {}', 'more text after the end'],
  ['// nothing', 'a value is expected'],
  [' \n', 'is empty'],
  ['[]', 'must be a JSON object'],
])('names the place and cause of fault %#, and quotes nothing', (text, words) => {
  const report = inspectManifest(text);
  expect(report.problems).toEqual([{ path: '$', message: expect.stringContaining(words) }]);
  expect(JSON.stringify(report)).not.toContain(FAKE_TOKEN);
});

it('refuses a key given twice, and a number that could not be stored', () => {
  const text = clean.replace('"name": "echo"', '"name": "a", "name": "b", "size": 1e999');
  expect(inspectManifest(text).problems).toEqual([
    { path: '$.tools[0].name', message: expect.stringMatching(/given twice.*line \d+/) },
    { path: '$.tools[0].size', message: 'is too large a number' },
  ]);
});

it('treats __proto__ as a name like any other', () => {
  const asParameter = clean.replace('"text"', '"__proto__"');
  expect(JSON.stringify(readManifest(asParameter).manifest.tools)).toContain('"__proto__":{');
  const { problems } = inspectManifest(
    clean.replace('"key": "notes"', '"__proto__": {"key": "a"}'),
  );
  expect(problems.map(({ path }) => path)).toEqual(['$.__proto__', '$.key']);
});

describe('fuzzing', () => {
  const runs = { seed: 2, numRuns: 300 };

  it('reads plain JSON as JSON.parse does', async () => {
    const property = fc.property(fc.json({ maxDepth: 5, stringUnit: 'binary' }), (text) => {
      expect(parseJson(text)).toEqual({ value: JSON.parse(text), problems: [] });
    });
    await fc.assert(property, runs);
  });

  it('reports on a damaged file without the secret in it', async () => {
    const text = JSON.stringify(aManifest('notes', { environment: { A: '@' }, tools: [] }));
    const damage = fc.string({
      unit: fc.constantFrom(...'{}[]",:\\/*\n\0“ 1a'.split('')),
      maxLength: 3,
    });
    const property = fc.property(fc.nat(text.length), fc.nat(5), damage, (at, cut, added) => {
      const damaged = text.slice(0, at) + added + text.slice(at + cut);
      const report = inspectManifest(damaged.replace('@', ` ${FAKE_TOKEN}`));
      expect(JSON.stringify(report)).not.toContain(FAKE_TOKEN);
    });
    await fc.assert(property, runs);
  });

  it('reports on any value in any field, and leaks no secret', async () => {
    const words = fc.constantFrom(
      ...'type object properties $ref # $id items pattern ( secret setting prefix __proto__'.split(
        ' ',
      ),
      FAKE_TOKEN,
    );
    const value = fc.anything({ key: words, values: [words, fc.jsonValue({ maxDepth: 0 })] });
    const field = fc.constantFrom(...Object.keys(manifest), 'environment', 'headers', 'url', 'cwd');
    const transport = fc.constantFrom('stdio', 'sse');
    const property = fc.property(transport, field, value, (kind, name, given) => {
      const tools = [{ name: 'a', inputSchema: { type: 'object', not: given } }];
      const base = aManifest('notes', { transport: kind, tools });
      const report = inspectManifest(JSON.stringify({ ...base, [name]: given }));
      // Tools are exempt, and are shown as they are.
      const shown = { ...report, manifest: { ...report.manifest, tools: [] } };
      expect(JSON.stringify(shown)).not.toContain(FAKE_TOKEN);
    });
    await fc.assert(property, runs);
  });
});
