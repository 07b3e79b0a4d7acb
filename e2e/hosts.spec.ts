import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { forgetDeviceToken } from '#electron/folder/device-tokens.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { putFile } from '#fixtures/user-home.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect } from './support/test.ts';
import { test } from './support/user-home.ts';

const KEY = 'q7Zr41mmPx';

test('the owner connects a host, its entry works, and undo restores its file', async ({
  page,
  scenario,
  server,
  userHome,
}) => {
  server.script.tools = [aTool('echo')];
  await scenario.connect('notes', {
    transport: 'streamable_http',
    command: null,
    arguments: [],
    url: server.url,
    headers: { 'X-Api-Key': { secret: 'key' } },
    tools: [aTool('echo')],
  });
  await scenario.owner('connection.setSecrets', { connection: 'notes', values: { key: KEY } });
  await scenario.usableProfile('daily', ['notes']);
  const notes = { url: server.url, headers: { 'X-Api-Key': KEY } };
  const clock = { command: 'npx', args: ['clock-mcp', '--token', 'another'] };
  const original = JSON.stringify({ mcpServers: { notes, clock, typo: {} } }, null, 2);
  const file = putFile(userHome, '.cursor/mcp.json', original);
  putFile(userHome, '.codex/config.toml', 'model = ');

  await goTo(page, 'Hosts');
  await expect(page.getByRole('link', { name: /Cursor/ })).toContainText('2 plaintext keys');
  await expect(page.getByRole('link', { name: /Codex/ })).toContainText('Unreadable');
  await page.getByRole('button', { name: 'Connect', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('checkbox', { name: 'Remove notes' })).toBeChecked();
  await dialog.getByText('Adds one entry').click();
  await expect(page.locator('body')).not.toContainText(KEY);
  await expectAccessible(page);
  await screenshots(page, 'hosts-connect');
  await dialog.getByRole('button', { name: 'Connect Cursor' }).click();
  await expect(dialog).toContainText('The backup still holds 2 plaintext keys');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expectAccessible(page);
  await screenshots(page, 'hosts');

  const written = readFileSync(file, 'utf8');
  expect(written).not.toContain(KEY);
  const { command, args, env } = JSON.parse(written).mcpServers.braincat;
  const client = new Client({ name: 'host', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env: { ...env, PATH: '' } }));
  const result = await client.callTool({ name: 'notes__echo', arguments: { text: 'hello' } });
  await client.close();
  expect(JSON.stringify(result.content)).toContain('hello');

  // Neither a tool group that sorts first nor one without Use takes the place of the host's own.
  await scenario.usableProfile('all', []);
  await scenario.owner('profile.create', { name: 'admin only' });
  await poll(page);
  await page.getByRole('button', { name: 'Change' }).click();
  const offers = dialog.getByLabel('Tools to offer');
  await expect(offers.getByRole('option')).toHaveText([
    'Tool group: all',
    'Tool group: daily',
    'My personal connections',
    'Tool group (no Use): admin only',
  ]);
  await expect(offers.locator('option:checked')).toHaveText('Tool group: daily');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await page.getByRole('button', { name: 'Undo' }).click();
  await dialog.getByRole('button', { name: 'Disconnect' }).click();
  await expect(page.getByText('is as it was before')).toBeVisible();
  expect(readFileSync(file, 'utf8')).toBe(original);

  await page.getByRole('button', { name: 'Another host' }).click();
  await expect(dialog).toContainText('"--device"');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await scenario.owner('brain.archive', {});
  await poll(page);
  await expect(page.getByRole('button', { name: 'Connect', exact: true })).toBeDisabled();
  await expect(page.getByRole('button', { name: 'Import servers' })).toBeHidden();
});

test('two files of one host are told apart, and a lost token shows', async ({
  page,
  scenario,
  service,
  userHome,
}) => {
  putFile(userHome, '.cursor/mcp.json', '{}');
  const file = putFile(userHome, 'shop/.cursor/mcp.json', '{}');
  await scenario.owner('host.connect', { host: 'cursor', file, profile: 'personal' });
  forgetDeviceToken(service.home, 'cursor');

  await goTo(page, 'Hosts');
  await page.getByRole('link', { name: /^Cursor \(shop\).*Connect again/ }).click();
  await expect(page.getByText('The token of its device is not in the data folder')).toBeVisible();
  await screenshots(page, 'hosts-broken');
  await page.getByRole('button', { name: 'Connect', exact: true }).click();
  await page.getByRole('button', { name: 'Connect Cursor (shop)' }).click();
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('link', { name: /^Cursor \(shop\)/ })).toContainText('Connected');
});
