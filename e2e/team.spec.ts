import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { SERVER } from '#fixtures/connect.ts';
import { PUBLIC_CLIENT, TestProvider } from '#fixtures/provider.ts';
import { IDLE_TIMEOUT_SECONDS } from '#fixtures/proxy.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { CLI, test } from './support/team.ts';
import { expect } from './support/test.ts';

const TOOLS = [aTool('echo'), aTool('progress')];
const CODE = /Pairing code: (\S+)/;

test('a member pairs a machine, whose host outlasts an idle proxy and a restart', async ({
  page,
  scenario,
  server,
  nginx,
  machine,
  serving,
}) => {
  test.slow();
  server.script.tools = TOOLS;
  await scenario.connect('server', { transport: 'streamable_http', url: server.url, tools: TOOLS });
  await scenario.usableProfile('all', ['server']);
  expect(await page.context().cookies()).toMatchObject([
    { name: '__Host-braincat', secure: true, httpOnly: true, sameSite: 'Strict' },
  ]);

  const pairing = machine.run(['device', 'pair', 'laptop', '--url', nginx.url]);
  await goTo(page, 'Devices');
  await expect(page.getByText(`braincat device pair --url ${nginx.url}`)).toBeVisible();
  await page.getByRole('button', { name: 'Pair device' }).click();
  await expect.poll(() => pairing.stderr).toMatch(CODE);
  await page.getByLabel('Pairing code').fill(CODE.exec(pairing.stderr)![1]!);
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByRole('button', { name: 'Pair', exact: true }).click();
  expect(await pairing.status).toBe(0);
  await screenshots(page, 'team-devices-paired');

  await goTo(page, 'Hosts');
  await expect(page.getByText(`"${nginx.url}"`)).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'team-hosts');

  const mcp = ['mcp', '--device', 'laptop', '--profile', 'all'];
  for (const elsewhere of [['--url', nginx.movedUrl], []]) {
    const refused = machine.run([...mcp, ...elsewhere]);
    expect(await refused.status).toBe(1);
    expect(refused.stderr).toContain('No token');
  }

  const host = new Client({ name: 'host', version: '1' });
  const faults: Error[] = [];
  const args = [CLI, ...mcp, '--url', nginx.url];
  machine.stops.push(() => host.close());
  await host.connect(
    new StdioClientTransport({ command: process.execPath, args, env: machine.env }),
  );
  const names = async () => (await host.listTools()).tools.map(({ name }) => name);
  expect(await names()).toEqual(['server__echo', 'server__progress']);
  // Read off the wire: the SDK drops progress that arrives together with its answer.
  const progress: unknown[] = [];
  host.removeNotificationHandler('notifications/progress');
  host.fallbackNotificationHandler = async ({ params }) => void progress.push(params?.progress);
  await host.callTool({ name: 'server__progress', _meta: { progressToken: 'p' } });
  await expect.poll(() => progress).toEqual([1, 2]);
  host.onerror = (error) => faults.push(error);

  await scenario.owner('connection.setPolicy', { ...SERVER, default: 'always' });
  const { token } = await scenario.owner('device.create', { name: 'script' });
  const bearer = { authorization: `Bearer ${token}` };
  const opened = await machine.post('/v1/operation.open', { kind: 'tool' }, bearer);
  const call = { name: 'server__echo', arguments: { text: 'hello' } };
  const input = { ...call, profiles: ['all'], operation: opened.body.id };
  const answers = Promise.all([host.callTool(call), machine.post('/v1/tools.call', input, bearer)]);
  const waiting = async () => (await scenario.owner('approval.list', {})).approvals;
  await expect.poll(waiting).toHaveLength(2);
  // The passing of the proxy's timeout is what is tested.
  await sleep((IDLE_TIMEOUT_SECONDS + 1) * 1000);
  await goTo(page, 'Approvals');
  for (const count of [2, 1]) {
    await expect(page.getByRole('link', { name: `Approvals ${count} waiting` })).toBeVisible();
    await page
      .getByRole('region', { name: 'Details' })
      .getByRole('button', { name: 'Allow' })
      .click();
  }
  const result = { content: [{ text: '{"text":"hello"}' }] };
  expect(await answers).toMatchObject([result, { body: { result } }]);

  await serving.restart();
  expect(await names()).toHaveLength(2);
  expect(faults).toEqual([]);
  expect(readdirSync(machine.home)).toEqual(['devices']);
});

test('an entry names the environment that its tool group or Agent needs', async ({
  page,
  scenario,
}) => {
  await goTo(page, 'Hosts');
  await expect(page.getByText('You have no tool group to use yet')).toBeVisible();

  const { id } = await scenario.owner('environment.add', { name: 'production' });
  await scenario.connect('notes', {}, { environment: id });
  await scenario.owner('profile.create', { name: 'live', environment: id, connections: ['notes'] });
  await scenario.owner('agent.create', { name: 'scribe', connections: ['notes'] });
  await scenario.owner('agent.publish', { agent: 'scribe' });
  await scenario.grant('live', 'owner', 'use');
  const option = new RegExp(`"--environment",\\s+"${id}"`);
  await poll(page);
  await expect(page.getByRole('main')).toContainText(option);
  await page.getByLabel('Tools to offer').selectOption('Agent: scribe');
  await expect(page.getByRole('main')).toContainText('"--agent"');
  await expect(page.getByRole('main')).toContainText(option);
  await screenshots(page, 'team-hosts-agent');
  await goTo(page, 'Tool groups');
  await page.getByRole('button', { name: 'Connect to a host' }).click();
  await expect(page.getByRole('dialog')).toContainText(option);
});

test('an import warns that hosts get no tools without Use', async ({ page, server }) => {
  const dialog = page.getByRole('dialog');
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  const warning = dialog.getByText('Your hosts get no tools until you have Use');
  await goTo(page, 'Connections');
  await page.getByRole('button', { name: 'Add connection' }).click();
  await dialog.getByRole('tab', { name: 'Import' }).click();
  await dialog.getByRole('button', { name: /^Import from/ }).click();
  const config = { mcpServers: { wiki: { url: server.url } } };
  await dialog.getByLabel('Paste a config').fill(JSON.stringify(config));
  await press('Review');
  await press('Import 1 server');
  await expect(dialog.getByRole('listitem', { name: 'wiki' })).toContainText(/\d+ tools/);
  await press('Continue');
  await press('Create tool group');
  await expect(warning).toBeInViewport();
  await screenshots(page, 'team-import-no-use');

  await press('Back');
  await dialog.getByLabel('Grant me Use').check();
  await dialog.getByRole('button', { name: /tool group/ }).click();
  await expect(dialog).toContainText('1. Pair your machine');
  await expect(warning).toBeHidden();
});

test('the operator, other sites, redirects and unknown CAs are refused', async ({
  scenario,
  service,
  nginx,
  machine,
}) => {
  const statusWith = async (headers: Record<string, string>, path = '/v1/session.state') =>
    (await machine.post(path, {}, headers)).status;
  expect(await statusWith({ origin: nginx.url })).toBe(200);
  expect(await statusWith({ origin: 'https://other.example' })).toBe(403);
  expect(await statusWith({ host: 'other.example' })).toBe(403);
  const operator = { authorization: `Bearer ${service.operatorToken}` };
  expect(await statusWith(operator, '/v1/device.list')).toBe(401);
  expect(await statusWith(operator, '/mcp')).toBe(401);

  const { token } = await scenario.owner('device.create', { name: 'laptop' });
  async function failure(args: string[], env: object) {
    const command = machine.run(args, env);
    expect(await command.status).toBe(1);
    return command.stderr;
  }
  const bridge = (url: string, BRAINCAT_DEVICE_TOKEN: string) =>
    failure(['mcp', '--profile', 'personal', '--url', url], { BRAINCAT_DEVICE_TOKEN });
  expect(await bridge(nginx.url, service.operatorToken)).toContain('token of a device');
  expect(await bridge(nginx.movedUrl, token)).toContain('never followed');

  const pair = ['device', 'pair', '--url', nginx.url];
  const distrust = { NODE_EXTRA_CA_CERTS: undefined };
  expect(await failure(pair, distrust)).toContain('is not trusted');
  // OpenSSL's way to name the system's CAs.
  const trusting = machine.run(pair, { ...distrust, SSL_CERT_FILE: nginx.caFile });
  await expect.poll(() => trusting.stderr).toMatch(CODE);
});

test('single sign-on returns through the proxy', async ({ scenario, nginx, context }) => {
  const provider = await TestProvider.start({ redirectUri: `${nginx.url}/callback` });
  try {
    await scenario.addMember('reader');
    await scenario.owner('oidc.configure', { issuer: provider.issuer, clientId: PUBLIC_CLIENT });
    await scenario.owner('oidc.link', { user: 'reader', subject: 'subject-of-reader' });
    const page = await context.newPage();
    await page.goto(nginx.url);
    const opening = page.waitForEvent('popup');
    await page.getByRole('button', { name: 'Continue with' }).click();
    const popup = await opening;
    await popup.getByLabel('Subject').fill('subject-of-reader');
    await popup.getByRole('button', { name: 'Continue' }).click();
    await expect(popup.getByRole('heading')).toHaveText('You can close this window');
    expect(popup.url()).toContain(`${nginx.url}/callback?`);
    await popup.close();
    await expect(page.getByRole('navigation', { name: 'Sections' })).toBeVisible();
  } finally {
    await provider.stop();
  }
});
