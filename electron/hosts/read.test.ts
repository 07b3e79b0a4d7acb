import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { describeConfig } from './describe.ts';
import { readHostConfig } from './read.ts';

const KEY = 'q7Zr41mmPx';
const scan = (text: string) => describeConfig(readHostConfig(text));
const fileOf = (entry: unknown) => JSON.stringify({ mcpServers: { one: entry } });
const serverOf = (entry: unknown) => scan(fileOf(entry)).servers[0]!;

test.each([
  '{"mcpServers": {"one": {"command": "run", "args": ["a"]}}}',
  '\uFEFF// mine\r\n{"servers": {"one": {"type": "stdio", "command": "run", "args": ["a",],},},}',
  '{"context_servers": {"one": {"command": {"path": "run", "args": ["a"]}}}}',
  '{"mcp": {"one": {"type": "local", "command": ["run", "a"]}, "excluded": []}}',
  '{"mcp": {"servers": {"one": {"command": "run a"}}}}',
  '{"projects": {"/p": {"mcpServers": {"one": {"command": "run", "args": ["a"]}}}}}',
  '# mine\n[mcp_servers.one]\ncommand = "run"\nargs = ["a"]',
  '"one": {"command": "run", "args": ["a"]},',
  '```json\n{"one": {"command": "run", "args": ["a"]}}\n```',
])('reads %j', (text) => {
  expect(scan(text)).toMatchObject({
    servers: [{ name: 'one', command: 'run', args: ['a'] }],
    skipped: [],
  });
});

const HIDING_PLACES = [
  { command: 'run', env: { API_KEY: KEY } },
  { command: 'run', env: { API_KEY: `\${API_KEY:-${KEY}}` } },
  { command: 'run', env: { CACHE: `redis://:${KEY}@cache.example` } },
  { command: `API_KEY=${KEY} run` },
  { command: 'run', args: ['--token', KEY] },
  { command: 'run', args: [`--api-key=${KEY}`] },
  { command: 'docker', args: ['-e', `DB_PASSWORD=${KEY}`] },
  { command: 'sh', args: ['-c', `run --token ${KEY} --quiet`] },
  { command: 'run', args: [`postgres://\${USER}:${KEY}@db.example/shop`] },
  { command: 'run', args: ['--config', JSON.stringify({ apiKey: KEY })] },
  { command: 'run', args: ['--config', JSON.stringify(JSON.stringify({ apiKey: KEY }))] },
  { command: 'run', args: [`postgres://app:Zx9/${KEY}@db.example:5432/shop`] },
  { command: 'run', args: [`--figma-api-key ${KEY}`] },
  { command: 'run', env: { GITHUB_TOKEN_WORK: `${KEY}${KEY}` } },
  { url: `https://a.example/mcp?access_token=${KEY}&page=2` },
  { url: `https://a.example/${KEY}${KEY}/mcp` },
  { url: 'https://a.example/mcp', headers: { Authorization: `Bearer ${KEY}` } },
  { command: 'npx', args: ['mcp-remote', 'https://a.example', '--header', `X-Api-Key: ${KEY}`] },
];

test.each(HIDING_PLACES)('keeps the secret of %j for the import, and shows it nowhere', (entry) => {
  expect(JSON.stringify(readHostConfig(fileOf(entry)))).toContain(KEY);
  expect(JSON.stringify(serverOf(entry))).not.toContain(KEY);
  expect(serverOf(entry).secrets).toMatchObject([{ kind: 'literal' }]);
});

test('tells plain values, placeholders and stand-ins from secrets', () => {
  const env = { MAX_TOKENS: 4000, A_TOKEN: '${env:A}', B_TOKEN: '<YOUR_TOKEN>', C_TOKEN: '$C' };
  expect(serverOf({ command: 'run', args: ['--max-tokens', '5'], env }).secrets).toEqual([
    { name: 'A_TOKEN', in: 'env', kind: 'reference' },
    { name: 'B_TOKEN', in: 'env', kind: 'unfilled' },
    { name: 'C_TOKEN', in: 'env', kind: 'reference' },
  ]);
});

test.each([
  'https://a.example/microsoft/Windows-Universal-Samples2',
  'http://127.0.0.1:${PORT:-80}/@acme/mcp',
])('%s holds no key', (url) => {
  expect(serverOf({ url })).toMatchObject({ url, secrets: [] });
});

test('a variable that an entry both passes on and sets is the one that it sets', () => {
  const entry = { command: 'run', env_vars: ['API_KEY', 'B_TOKEN'], env: { API_KEY: KEY } };
  expect(serverOf(entry).secrets).toEqual([
    { name: 'API_KEY', in: 'env', kind: 'literal' },
    { name: 'B_TOKEN', in: 'env', kind: 'reference' },
  ]);
});

test('a non-breaking space after Bearer is a space', () => {
  const headersOf = (Authorization: string) =>
    readHostConfig(fileOf({ url: 'https://a.example', headers: { Authorization } })).entries[0]!
      .headers;
  for (const token of [KEY, '${TOKEN}']) {
    expect(headersOf(`Bearer\u00A0${token}`)).toEqual(headersOf(`Bearer ${token}`));
  }
});

test('a file of variables is named, and not read', () => {
  expect(serverOf({ command: 'run', envFile: '${workspaceFolder}/.env' })).toMatchObject({
    envFile: '${workspaceFolder}/.env',
    secrets: [],
  });
});

test('an mcp-remote wrapper is the server behind it', () => {
  const args = ['-y', 'mcp-remote@1', 'https://a.example/x', '--transport', 'sse-only'];
  const wrapper = { command: 'npx', args: [...args, '--header', 'Authorization:${AUTH}'] };
  const [entry] = readHostConfig(fileOf({ ...wrapper, env: { AUTH: `Bearer ${KEY}` } })).entries;
  expect(entry).toMatchObject({
    transport: 'sse',
    command: null,
    headers: [['Authorization', [{ text: 'Bearer ' }, { value: KEY }]]],
  });
});

test.each([
  ['/Applications/A B.app/x', ['/Applications/A B.app/x']],
  ['/Applications/A B.app/x --stdio', ['/Applications/A B.app/x', '--stdio']],
  ['"C:\\Program Files\\x.exe" "D:\\My Files"', ['C:\\Program Files\\x.exe', 'D:\\My Files']],
  ['/usr/bin/npx notes', ['/usr/bin/npx', 'notes']],
])('splits the command %s', (line, words) => {
  const { command, args } = serverOf({ command: line });
  expect([command, ...args]).toEqual(words);
});

test('skips each bad entry with a reason, and knows its own', () => {
  const mcpServers = {
    good: { url: 'https://a.example/sse', disabled: true },
    socket: { type: 'ws', url: 'wss://a.example' },
    typo: { comand: 'run' },
    ours: { command: 'braincat', args: ['mcp'] },
  };
  expect(scan(JSON.stringify({ mcpServers }))).toMatchObject({
    servers: [{ name: 'good', transport: 'sse', enabled: false }],
    skipped: [{ reason: /transport/ }, { reason: /"command"/ }].map(({ reason }) => ({
      reason: expect.stringMatching(reason),
    })),
    hasOwnEntry: true,
  });
});

test.each([
  ['{\n "a": "secret" "b": 1}', 'JSON at line 2, column 16: a comma is missing.'],
  ['"a": "secret" "b": 1', 'JSON at line 1, column 15: a comma is missing.'],
  ['a =\u00A0"secret"', 'non-breaking'],
  ['a = 1\rb = "secret"', 'carriage return'],
  ['a = 1\nb = "secret" c', 'TOML at line 2, column 14'],
])('places the fault in %j, and quotes nothing', (text, message) => {
  expect(() => scan(text)).toThrow(message);
  expect(() => scan(text)).not.toThrow('secret');
});

test('refuses text past the limit', () => {
  expect(() => scan(' '.repeat(LIMITS.hostFileBytes + 1))).toThrow('16 MiB');
});

function shownFor(text: string): string {
  try {
    return JSON.stringify(scan(text));
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

test('no damage to a file makes the reader crash or show a key', async () => {
  const files = [
    `{"mcpServers": {"one": {"command": "run", "env": {"API_KEY": "${KEY}"}}}}`,
    `[mcp_servers.one]\ncommand = "run"\n[mcp_servers.one.env]\nAPI_KEY = "${KEY}"\n`,
  ];
  const junk = fc.constantFrom('', ...'{}[]",:=#\\\n\0\'/'.split(''), 'null', '${', '\uD800');
  const damaged = fc
    .tuple(fc.constantFrom(...files), fc.nat(80), fc.nat(4), junk)
    .map(([text, at, length, put]) => text.slice(0, at) + put + text.slice(at + length));
  await fc.assert(
    fc.property(damaged, (text) => !shownFor(text).includes(KEY)),
    { seed: 6, numRuns: 2000 },
  );
});

test('an entry of any shape is read or skipped', async () => {
  const fields = ['command', 'args', 'env', 'url', 'headers', 'type', 'cwd', 'env_vars', 'envFile'];
  const value = fc.oneof(fc.string(), fc.array(fc.string()), fc.jsonValue({ maxDepth: 2 }));
  await fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...fields), value), (entry) => {
      const { servers, skipped } = scan(fileOf(entry));
      expect(servers.length + skipped.length).toBe(1);
    }),
    { seed: 6, numRuns: 1000 },
  );
});
