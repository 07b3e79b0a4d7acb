import { expect, it } from 'vitest';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { FAKE_TOKEN } from '#fixtures/manifests/secrets.ts';
import { inspectManifest } from './inspect.ts';
import { checkSettings } from './settings.ts';
import { checkTarget } from './target.ts';

const PLAIN = 'opensesame';
const RANDOM = '8f3a41c9d27be6051a9c';
const LEAK = new RegExp(`${PLAIN}|${FAKE_TOKEN}|${RANDOM}`);
const inspect = (fields) => inspectManifest(JSON.stringify(aManifest('notes', fields)));
const settingsOf = (properties) => ({
  configuration_schema: { type: 'object', properties, additionalProperties: false },
});

it.each([
  ['$.environment.API_KEY', { environment: { API_KEY: PLAIN } }],
  ['$.environment.A', { environment: { A: FAKE_TOKEN } }],
  ['$.environment.A', { environment: { A: `SAVED_${FAKE_TOKEN}` } }],
  ['$.environment[…]', { environment: { [FAKE_TOKEN]: 'a' } }],
  ['$.environment.A.secret', { environment: { A: { secret: FAKE_TOKEN } } }],
  ['$.environment.API_KEY_PROD', { environment: { API_KEY_PROD: RANDOM } }],
  ['$.environment.API_KEYS', { environment: { API_KEYS: `${RANDOM},${RANDOM}` } }],
  ['$.headers["x-functions-key"]', { transport: 'sse', headers: { 'x-functions-key': RANDOM } }],
  ['$.arguments[0]', { arguments: [`postgres://owner:Zx9/${PLAIN}@localhost/notes`] }],
  ['$.arguments[0]', { arguments: [JSON.stringify(JSON.stringify({ apiKey: PLAIN }))] }],
  ['$.arguments[0]', { arguments: [JSON.stringify({ password: `\\${PLAIN}` })] }],
  ['$.environment.API_KEY_PROD', { environment: { API_KEY_PROD: 'ABCD-1234-EFGH-5678' } }],
  ['$.arguments[1]', { arguments: ['--password', PLAIN] }],
  ['$.arguments[0]', { arguments: [`--api-key=${PLAIN}`] }],
  ['$.arguments[0]', { arguments: [`postgres://owner:${PLAIN}@localhost/notes`] }],
  ['$.arguments[1]', { arguments: ['--header', `Authorization: Bearer ${PLAIN}`] }],
  ['$.arguments[1]', { arguments: ['--header', `Authorization: Token ${PLAIN}`] }],
  ['$.arguments[0]', { arguments: [`--header=X-Api-Key: ${PLAIN}`] }],
  ['$.arguments[0]', { arguments: [`https://example.com/mcp?key=${PLAIN}`] }],
  ['$.headers.Authorization', { transport: 'sse', headers: { Authorization: PLAIN } }],
  ['$.query.key', { transport: 'sse', query: { key: PLAIN } }],
  ['$.url', { transport: 'sse', url: `https://example.com/?access_token=${PLAIN}` }],
  ['$.description', { description: `Use ${FAKE_TOKEN}.` }],
  ['$.configuration_schema.properties.password', settingsOf({ password: { default: PLAIN } })],
])('refuses a credential at %s without echoing it (%#)', (path, fields) => {
  const report = inspect(fields);
  expect(report.problems.map((problem) => problem.path)).toEqual([path]);
  expect(JSON.stringify(report)).not.toMatch(LEAK);
});

it.each([
  { environment: { MAX_TOKENS: '4000', TOKEN_URL: 'https://example.com', USE_AUTH: 'always' } },
  { environment: { GOOGLE_APPLICATION_CREDENTIALS: '/etc/notes/account.json' } },
  { environment: { SSH_PRIVATE_KEY: '/home/a/.ssh/id_rsa', CREDENTIALS: '~/.aws/credentials' } },
  { environment: { KMS_KEY_ID: RANDOM, PUBLIC_KEY_PROD: RANDOM, TOKEN_MODEL: 'Llama-3-8B-Chat1' } },
  { arguments: ['http://localhost:8080/@me', 'http://[::1]/@me', 'file://C:/@me'] },
  { environment: { AZURE_KEY_VAULT: RANDOM, TOKEN_AUDIENCE: RANDOM, SSH_KEY: '/mnt/c/id_rsa' } },
  { arguments: [JSON.stringify({ credentials: 'C:\\keys\\account.json' })] },
  { arguments: ['--auth', 'azcli', 'http://localhost:{{port}}/@me'] },
  { arguments: ['--max-tokens', '4000', 'max_tokens: 4000', '--no-auth', 'serve', '--key=name'] },
  { arguments: ['--header', { secret: 'TOKEN', prefix: 'Authorization: Bearer ' }] },
  settingsOf({ max_tokens: { type: 'integer', default: 4000 } }),
  { tools: [aTool('api_key', { description: `Takes a token such as ${FAKE_TOKEN}.` })] },
])('finds no credential in harmless case %#', (fields) => {
  expect(inspect(fields).problems).toEqual([]);
});

const head = aManifest('notes', {
  arguments: [{ setting: 'folder' }, { setting: 'tag', prefix: '--tag=' }],
  ...settingsOf({ folder: {}, tag: {}, password: {}, max_tokens: { type: 'integer' } }),
});

it('accepts settings that fit, up to 64 KiB', () => {
  const sized = (bytes) => ({ tag: 'a'.repeat(bytes - '{"tag":""}'.length) });
  expect(checkSettings(head, { folder: '/a b', tag: '-a', max_tokens: 4000 })).toEqual([]);
  expect(checkSettings(head, sized(65_536))).toEqual([]);
  expect(checkSettings(head, sized(65_537))[0]?.message).toContain('64 KiB');
});

it.each([
  ['password', PLAIN, 'credential'],
  ['tag', FAKE_TOKEN, 'credential'],
  ['folder', '--inspect', 'must not start with "-"'],
  ['folder', ['a'], 'must be text'],
  ['max_tokens', PLAIN, 'must be integer'],
  ['NODE_OPTIONS', PLAIN, 'not a known field'],
])('refuses the setting %s without echoing it (%#)', (name, value, words) => {
  const problems = checkSettings(head, { [name]: value });
  expect(problems).toEqual([
    { path: `$.settings.${name}`, message: expect.stringContaining(words) },
  ]);
  expect(JSON.stringify(problems)).not.toMatch(LEAK);
});

it('refuses a credential in a target, and nothing else in a query', () => {
  expect(checkTarget('sse', 'https://example.com/mcp?max_tokens=4000')).toEqual([]);
  expect(checkTarget('stdio', 'Team notes')).toEqual([]);
  for (const problems of [
    checkTarget('sse', `https://example.com/?api%5Fkey=${PLAIN}`),
    checkTarget('stdio', FAKE_TOKEN),
  ]) {
    expect(problems).toEqual([
      { path: '$.target', message: expect.stringContaining('credential') },
    ]);
    expect(JSON.stringify(problems)).not.toMatch(LEAK);
  }
});
