import { expect, onTestFinished, test } from 'vitest';
import { httpsOrigin } from '#electron/cli/options.ts';
import { BuiltCli } from '#fixtures/cli.ts';
import { exchange } from '#fixtures/http.ts';
import { anInstallation, type Installation } from '#fixtures/installation.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { withSingleSignOn } from '#fixtures/single-sign-on.ts';
import { listenOnLoopback } from './loopback.ts';
import { senderOf } from './sender.ts';

const publicUrl = 'https://brain.example';
const from = (address: string) => ({ 'x-forwarded-for': address });
const [STRANGER, MEMBER] = [from('192.0.2.1'), from('192.0.2.2')];

/** Posts as the proxy would. */
async function behindProxy({ service: { dispatch, onCallback } }: Installation) {
  const team = { publicUrl, onCallback };
  const listener = await listenOnLoopback({ dispatch, team, port: 0, installation: 'test' });
  onTestFinished(() => listener.close());
  const { hostname, port, host } = new URL(listener.url);
  function post(method: string, input: object, more = {}) {
    const headers = { host: 'brain.example', 'content-type': 'application/json', ...more };
    return exchange({ hostname, port, path: `/v1/${method}`, headers }, JSON.stringify(input));
  }
  async function statuses(count: number, ...request: Parameters<typeof post>) {
    const replies = await Promise.all(Array.from({ length: count }, () => post(...request)));
    return new Set(replies.map(({ status }) => status));
  }
  return { post, statuses, host };
}

test('only an HTTPS origin is an address', () => {
  const parse = httpsOrigin('--url');
  expect(parse(' HTTPS://Brain.Example:443/ ')).toBe(publicUrl);
  const more = ['/app', '?a', '#a'].map((rest) => publicUrl + rest);
  for (const wrong of ['http://a.example', 'a.example', 'https://u:p@a.example', ...more]) {
    expect(() => parse(wrong)).toThrow('takes an https address');
  }
});

test.each([
  ['198.51.100.9, 192.0.2.1', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:DB8::5', '2001:db8:0:0::/64'],
  ['2001:db8:0:0:1:2:3:4', '2001:db8:0:0::/64'],
  ['192.0.2.1:50412', '192.0.2.1'],
  ['[2001:db8::5]:50412', '2001:db8:0:0::/64'],
  ['[::ffff:192.0.2.1]', '192.0.2.1'],
  ['nonsense', 'unknown'],
])('%s comes from %s', (address, network) => expect(senderOf(from(address))).toBe(network));

test('the links for the first run and for an invitation name the public address', async () => {
  const cli = new BuiltCli();
  const { setupUrl } = await cli.serve('--public-url', publicUrl);
  expect(setupUrl).toContain(`${publicUrl}/#setup=`);
  const init = ['init', '--owner', 'owner', '--brain', 'main', '--password-stdin'];
  await cli.json(init, { input: PASSWORD });
  expect((await cli.json(['account', 'invite', 'reader'])).link).toContain(`${publicUrl}/#`);
});

test('a device is let in, but not the operator, nor anyone under the loopback name', async () => {
  const app = await anInstallation({ publicUrl });
  const { post, host } = await behindProxy(app);
  const device = { authorization: `Bearer ${(await app.addDevice()).token}` };
  const open = async (headers: object) =>
    (await post('operation.open', { kind: 'context' }, headers)).status;
  expect(await open(device)).toBe(200);
  expect(await open({ ...device, host })).toBe(403);
  expect(await open({ ...device, origin: 'http://brain.example' })).toBe(403);
  expect((await post('device.list', {}, device)).status).toBe(403);
  const operator = { authorization: `Bearer ${app.service.operatorToken}` };
  expect((await post('device.list', {}, operator)).status).toBe(401);
});

test('a large body is read only from someone known', async () => {
  const app = await anInstallation({ publicUrl });
  const { post } = await behindProxy(app);
  const large = { name: 'x'.repeat(100_000) };
  expect((await post('pairing.start', large, { cookie: '__Host-braincat=x' })).status).toBe(401);
  const device = { authorization: `Bearer ${(await app.addDevice()).token}` };
  expect((await post('operation.open', large, device)).status).toBe(400);
});

test('strangers use up only their own pairings', async () => {
  const app = await anInstallation({ publicUrl });
  const { statuses } = await behindProxy(app);
  const start = (count: number, sender: object) =>
    statuses(count, 'pairing.start', { name: 'laptop' }, sender);
  for (const sender of [STRANGER, from('192.0.2.3'), from('192.0.2.4')]) {
    expect(await start(20, sender)).toEqual(new Set([200]));
  }
  expect(await start(1, STRANGER)).toEqual(new Set([429]));
  expect(await start(1, MEMBER)).toEqual(new Set([200]));
  await app.withToken(null)('pairing.start', { name: 'local' });
  app.advance(5 * 60_000);
  expect(await start(1, STRANGER)).toEqual(new Set([200]));
});

test('a stranger who guesses passwords locks out nobody else', async () => {
  const { post, statuses } = await behindProxy(await anInstallation({ publicUrl }));
  const guess = { username: 'owner', password: 'not the password' };
  expect(await statuses(30, 'session.signIn', guess, STRANGER)).toEqual(new Set([401, 429]));
  const another = await post('session.signIn', { ...guess, username: 'other' }, STRANGER);
  expect(another.status).toBe(429);
  const { headers } = await post('session.signIn', { ...guess, password: PASSWORD }, MEMBER);
  expect(headers['set-cookie']?.[0]).toMatch(/^__Host-braincat=bcs_.*; Secure/);
});

test('a stranger uses up only their own single sign-ons', async () => {
  const { statuses } = await behindProxy((await withSingleSignOn({ publicUrl })).app);
  const begin = (count: number, sender: object) =>
    statuses(count, 'oidc.begin', { purpose: 'signIn' }, sender);
  expect(await begin(21, STRANGER)).toEqual(new Set([200, 429]));
  expect(await begin(1, MEMBER)).toEqual(new Set([200]));
});

test('not even the owner reaches the files of the server, but a pasted config is read', async () => {
  const app = await anInstallation({ publicUrl });
  const { post } = await behindProxy(app);
  const { headers } = await post('session.signIn', { username: 'owner', password: PASSWORD });
  const owner = { cookie: headers['set-cookie']?.[0]?.split(';')[0] };
  const preview = async (source: object) =>
    (await post('hostImport.preview', { sources: [source] }, owner)).status;
  expect((await post('host.list', {}, owner)).status).toBe(403);
  expect(await preview({ path: `${app.home}/mcp.json` })).toBe(403);
  expect(await preview({ text: '{"mcpServers": {"notes": {"command": "node"}}}' })).toBe(200);
});
