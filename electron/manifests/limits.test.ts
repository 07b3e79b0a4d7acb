import { expect, it } from 'vitest';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { inspectManifest, readManifest, validateManifest } from './inspect.ts';
import { vetTools } from './tools.ts';

const MIB = 1024 * 1024;
const text = (fields = {}) => JSON.stringify(aManifest('notes', fields));
const withTool = (fields) => text({ tools: [aTool('echo', fields)] });
const tools = (count) => Array.from({ length: count }, (_, index) => aTool(`tool_${index}`));
const nested = (levels) => JSON.parse('['.repeat(levels) + ']'.repeat(levels));

function schemaOf(bytes) {
  const schema = { type: 'object', title: '' };
  return { ...schema, title: 'a'.repeat(bytes - JSON.stringify(schema).length) };
}

it.each([
  [
    '4 MiB',
    '$',
    4 * MIB,
    (size) => withTool({ _meta: 'a'.repeat(size - withTool({ _meta: '' }).length) }),
  ],
  ['500 tools', '$.tools', 500, (size) => text({ tools: tools(size) })],
  [
    '256 KiB',
    '$.tools[0].inputSchema',
    MIB / 4,
    (size) => withTool({ inputSchema: schemaOf(size) }),
  ],
  [
    '256 KiB',
    '$.tools[0].outputSchema',
    MIB / 4,
    (size) => withTool({ outputSchema: schemaOf(size) }),
  ],
  ['64 levels', '$', 64, (size) => withTool({ _meta: nested(size - 3) })],
  ['32,000', '$.description', 32_000, (size) => text({ description: 'a'.repeat(size) })],
  [
    '32,000',
    '$.tools[0].description',
    32_000,
    (size) => withTool({ description: '🙂'.repeat(size) }),
  ],
  ['128', '$.tools[0].name', 128, (size) => withTool({ name: 'a'.repeat(size) })],
  ['80', '$.key', 80, (size) => text({ key: 'a'.repeat(size) })],
  ['80', '$.name', 80, (size) => text({ name: 'a'.repeat(size) })],
])('accepts %s at %s, and names the limit one past it', (limit, path, size, make) => {
  expect(inspectManifest(make(size)).problems).toEqual([]);
  expect(inspectManifest(make(size + 1)).problems).toEqual([
    { path, message: expect.stringContaining(limit) },
  ]);
});

it('counts a manifest in bytes, and refuses it before reading it', () => {
  expect(() => readManifest('é'.repeat(2 * MIB + 1))).toThrow(
    expect.objectContaining({ code: 'too_large' }),
  );
});

it('stops at the limit in endless nesting', () => {
  const cycle = { inner: {} };
  cycle.inner = cycle;
  expect(() => validateManifest(cycle)).toThrow('64 levels');
  expect(() => readManifest('['.repeat(4 * MIB))).toThrow('64 levels');
});

it('stops after 1,000 problems, and says so', () => {
  const inputSchema = { type: 'object', allOf: Array(30_000).fill(1) };
  const { problems } = inspectManifest(withTool({ inputSchema }));
  expect(problems).toHaveLength(1001);
  expect(problems.at(-1)?.message).toContain('more than 1000');
});

it('holds a live list to the same limits', () => {
  const reasons = (listed) => vetTools(listed).setAside.map(({ reason }) => reason);
  const large = tools(16).map((tool) => ({ ...tool, inputSchema: schemaOf(MIB / 4) }));
  expect(reasons(tools(501))).toEqual([expect.stringContaining('500 tools')]);
  expect(reasons(large)).toEqual([expect.stringContaining('4 MiB')]);
  expect(reasons([aTool('a', { _meta: nested(61) }), aTool('b', { _meta: nested(62) })])).toEqual([
    expect.stringContaining('64 levels'),
  ]);
});
