import { expect, test } from 'vitest';
import { editBytes } from './edit.ts';

function edit(syntax: 'json' | 'toml', text: string | Buffer, remove: string[] = []): Buffer {
  const add = { path: ['s', 'new'], entry: { a: 1 } };
  const file = { file: 'config', bytes: Buffer.from(text) };
  return editBytes(file, syntax, { add, remove: remove.map((name) => ['s', name]) });
}

test('JSONC keeps its comments, tabs, line endings and mark', () => {
  const file = (...lines: string[]) =>
    ['\uFEFF{', '\t"s": { // servers', ...lines, '\t},', '}'].join('\r\n');
  const before = file('\t\t"kept": [1,2], // mine', '\t\t// old', '\t\t"old": {}');
  expect(edit('json', before, ['old']).toString()).toBe(
    file('\t\t"new": {', '\t\t\t"a": 1', '\t\t},', '\t\t"kept": [1,2] // mine', '\t\t// old'),
  );
});

test.each(['', ' \n', '{}', '{"s": null}', '{"s":{"old":1}}'])('JSON %j gets the entry', (text) => {
  const edited = edit('json', text, text.includes('old') ? ['old'] : []);
  expect(JSON.parse(edited.toString())).toEqual({ s: { new: { a: 1 } } });
});

test('a file of comments alone keeps them', () => {
  expect(edit('json', '// mine').toString()).toMatch(/^\/\/ mine\n\{/);
});

test('UTF-16 stays UTF-16', () => {
  const edited = edit('json', Buffer.from('\uFEFF{"é": 1}', 'utf16le'));
  expect(edited.toString('utf16le')).toMatch(/^\uFEFF\{.*"new".*"é": 1\}$/s);
});

test('TOML loses only the tables of the entry', () => {
  const head = 'note = """\n[s.old]\n"""\n';
  const tail = '# mine\n[s.older]\nx = 1 # one\n';
  const old = '\n[s."old"]\nargs = [\n  "]", # odd\n]\n\n[s.old.env]\nKEY = "k"\n';
  expect(edit('toml', head + old + tail, ['old']).toString()).toBe(
    `${head}${tail}\n[s.new]\na = 1\n`,
  );
});

test.each([
  ['toml', 's = { old = { key = "k" } }', 'cannot be edited safely'],
  ['json', '{"s": [1]}', 'cannot be edited safely'],
  ['json', Buffer.from('{"é": 1}', 'latin1'), 'Save it as UTF-8'],
] as const)('refuses %s that it would harm: %s', (syntax, text, message) => {
  expect(() => edit(syntax, text)).toThrow(message);
});
