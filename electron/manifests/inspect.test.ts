import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { inspectManifest, readManifest, validateManifest } from './inspect.ts';
import { vetTools } from './tools.ts';
import { declaredSecrets } from './values.ts';

const HTTP = { transport: 'streamable_http', command: null };
const inspect = (fields) => inspectManifest(JSON.stringify({ ...aManifest('notes'), ...fields }));
const withTool = (fields) => ({ tools: [aTool('echo', fields)] });

describe('a valid manifest', () => {
  it('is read unchanged, as the sample is', () => {
    const text = readFileSync('fixtures/manifests/notes.json', 'utf8');
    const { manifest, warnings } = readManifest(text);
    expect(manifest).toEqual(JSON.parse(text));
    expect(warnings).toEqual([]);
    expect(declaredSecrets(manifest)).toEqual(['NOTES_TOKEN']);
  });

  it('needs only a key, a name and a way to the server', () => {
    const { manifest } = validateManifest({ key: 'docs', name: 'docs', transport: 'sse' });
    expect(manifest).toEqual(aManifest('docs', { transport: 'sse', tools: [] }));
  });

  it.each([
    { command: '/Applications/A B.app/x', arguments: ['$HOME; *', ''], cwd: '/srv' },
    { command: 'C:\\Program Files\\nodejs\\node.exe', name: '团队文档' },
    { placements: ['central', 'local', 'private'], credential_aliases: ['work'], tools: [] },
    { ...HTTP, url: 'http://[::1]:8080/mcp', oauth: true, query: { key: { secret: 'KEY' } } },
    { ...HTTP, headers: { Authorization: { secret: 'TOKEN', prefix: 'Bearer ' } } },
    withTool({ title: 'Echo', icons: [], execution: {}, _meta: { a: 1 }, description: undefined }),
  ])('keeps %j', (fields) => {
    expect(inspect(fields)).toMatchObject({ valid: true, problems: [] });
    expect(inspect(fields).manifest).toEqual({ ...aManifest('notes'), ...fields });
  });
});

describe('a broken manifest', () => {
  it.each([
    ['$.key', 'is required', { key: undefined }],
    ['$.key', 'must start with', { key: '../notes' }],
    ['$.name', 'must be a string', { name: 7 }],
    ['$.name', '', { name: '' }],
    ['$.description', 'must be a string', { description: null }],
    ['$.transport', 'stdio, streamable_http, sse', { transport: 'http' }],
    ['$.command', 'absolute', { command: 'npx' }],
    ['$.command', 'absolute', { command: null }],
    ['$.command', 'must be null', { ...HTTP, command: '/bin/true' }],
    ['$.cwd', 'absolute', { cwd: '~/notes' }],
    ['$.cwd', 'only for stdio', { ...HTTP, cwd: '/srv' }],
    ['$.environment', 'only for stdio', { ...HTTP, environment: {} }],
    ['$.url', 'only for HTTP', { url: 'https://example.com' }],
    ['$.headers', 'only for HTTP', { headers: {} }],
    ['$.query', 'only for HTTP', { query: {} }],
    ['$.oauth', 'true or false', { ...HTTP, oauth: 'yes' }],
    ['$.url', 'https', { ...HTTP, url: 'http://example.com' }],
    ['$.url', 'full address', { ...HTTP, url: 'file:///srv/notes' }],
    ['$.url', 'fragment', { ...HTTP, url: 'https://example.com/#a' }],
    ['$.url', 'user name', { ...HTTP, url: 'https://owner@example.com' }],
    ['$.arguments', 'must be a list', { arguments: '-y notes' }],
    ['$.arguments', 'must be empty', { ...HTTP, arguments: ['a'] }],
    ['$.arguments[0]', 'in quotes', { arguments: [8080] }],
    ['$.arguments[0]', 'NUL', { arguments: ['a\0'] }],
    ['$.arguments[0]', 'in quotes', { arguments: [{ setting: 'a', secret: 'b' }] }],
    ['$.arguments[0].setting', 'must name', { arguments: [{ setting: 'constructor' }] }],
    ['$.arguments[0].secret', 'must be a name', { arguments: [{ secret: 'a b' }] }],
    ['$.arguments[0].prefix', 'string', { arguments: [{ secret: 'A', prefix: 1 }] }],
    ['$.environment["A=B"]', 'variable name', { environment: { 'A=B': 'c' } }],
    ['$.headers["a b"]', 'header name', { ...HTTP, headers: { 'a b': 'c' } }],
    ['$.headers.Host', 'transport', { ...HTTP, headers: { Host: 'a' } }],
    ['$.headers.A', 'twice', { ...HTTP, headers: { a: 'b', A: 'c' } }],
    ['$.headers.a', 'one line', { ...HTTP, headers: { a: 'b\r\nc' } }],
    ['$.placements', 'empty', { placements: [] }],
    ['$.placements[0]', 'one of', { placements: ['cloud'] }],
    ['$.credential_aliases[1]', 'twice', { credential_aliases: ['a', 'a'] }],
    [
      '$.configuration_schema.additionalProperties',
      'must be false',
      { configuration_schema: { type: 'object' } },
    ],
    ['$.args', 'did you mean "arguments"', { args: [] }],
    ['$.comand', 'did you mean "command"', { comand: '/bin/true' }],
    ['$', 'host config', { mcpServers: {} }],
    ['$.tools', 'must be a list', { tools: {} }],
    ['$.tools[0]', 'must be an object', { tools: [null] }],
    ['$.tools[0].name', 'empty', withTool({ name: ' ' })],
    ['$.tools[0].name', 'control', withTool({ name: 'a\nb' })],
    ['$.tools[1].name', 'duplicate', { tools: [aTool('a'), aTool('a')] }],
    ['$.tools[0].inputSchema', 'is required', withTool({ inputSchema: undefined })],
    ['$.tools[0].inputSchema.type', '"object"', withTool({ inputSchema: { type: 'string' } })],
    ['$.tools[0].outputSchema', 'JSON Schema', withTool({ outputSchema: 'text' })],
    ['$.tools[0].annotations', 'object', withTool({ annotations: [] })],
  ])('is told that %s: %s', (path, words, fields) => {
    expect(inspect(fields).problems).toEqual([{ path, message: expect.stringContaining(words) }]);
  });

  it('is refused whole, with every problem, and its sound parts can still be shown', () => {
    const tools = [aTool('good'), { name: '', inputSchema: { type: 'object', required: 1 } }];
    const broken = { ...aManifest('notes'), command: 'npx', placements: ['cloud'], tools };
    const { problems, manifest, toolCount } = inspect(broken);
    expect(problems.map(({ path }) => path)).toEqual([
      '$.command',
      '$.placements[0]',
      '$.tools[1].name',
      '$.tools[1].inputSchema.required',
    ]);
    expect([toolCount, manifest?.key, manifest?.tools]).toEqual([2, 'notes', [tools[0]]]);
    expect(() => validateManifest(broken)).toThrow(
      expect.objectContaining({ code: 'invalid', message: expect.stringContaining('and 1 more') }),
    );
  });
});

it('sets a live server’s bad tools aside, and keeps the others', () => {
  const dangling = aTool('dangling', { outputSchema: { $ref: '#/$defs/gone' } });
  expect(vetTools([aTool('a'), dangling, { name: 'bare' }, 7, aTool('b')])).toEqual({
    tools: [aTool('a'), aTool('b')],
    setAside: [
      { name: 'dangling', reason: expect.stringContaining('points at nothing') },
      { name: 'bare', reason: '$.inputSchema is required' },
      { name: '(tool 4)', reason: expect.stringContaining('must be an object') },
    ],
  });
});
