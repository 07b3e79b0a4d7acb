import { expect, it } from 'vitest';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { validateManifest } from './inspect.ts';

const warnings = (fields) => validateManifest(aManifest('notes', fields)).warnings;
const withTool = (fields) => ({ tools: [aTool('echo', fields)] });
const withParameter = (a) => withTool({ inputSchema: { type: 'object', properties: { a } } });

function running(line) {
  const [program, ...rest] = line.split(' ');
  return { command: `/usr/bin/${program}`, arguments: rest };
}

it.each([
  ['$.arguments[1]', 'unpinned', running('npx -y notes@latest')],
  ['$.arguments[0]', 'unpinned', running('npx @example/notes')],
  ['$.arguments[1]', 'unpinned', running('pnpm dlx notes@^1.2.3')],
  ['$.arguments[2]', 'unpinned', running('uvx --python 3.12 notes')],
  ['$.arguments[3]', 'unpinned', running('docker run -e A example/notes')],
  ['$.arguments[0]', 'home folder', running('notes .')],
  ['$.arguments[0]', 'home folder', running('notes --data=../data')],
  ['$.arguments[0]', 'process lists', { arguments: [{ secret: 'TOKEN' }] }],
  ['$.tools[0].description', 'U+202E', withTool({ description: 'a\u202Eb' })],
  ['$.tools[0].name', 'U+200B', withTool({ name: 'a\u200Bb' })],
  ['$.tools[0].inputSchema.properties.a.title', 'U+E0041', withParameter({ title: '\u{E0041}' })],
  ['$.tools[0].inputSchema.properties.a', 'x-mcp-header', withParameter({ 'x-mcp-header': 'A' })],
])('warns at %s: %s (%#)', (path, words, fields) => {
  expect(warnings(fields)).toEqual([{ path, message: expect.stringContaining(words) }]);
});

it.each([
  running('npx -y @example/notes@1.2.3 serve'),
  { ...running('npx ./notes'), cwd: '/srv' },
  running('notes --types .md'),
  running('npx -p'),
  running('uvx --from notes==1.2 notes'),
  running('docker run -i example/notes:1.2'),
  withTool({ description: '⚠️ 👩‍💻 1️⃣ שלום\r\n\t文档' }),
])('has no warning for harmless case %#', (fields) => {
  expect(warnings(fields)).toEqual([]);
});
