import { readFile } from 'node:fs/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { PASSWORD } from '#fixtures/scenario.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { putFile } from '#fixtures/user-home.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect } from './support/test.ts';
import { test } from './support/user-home.ts';

test('an admin equips and publishes an Agent, and a member sees what they can use', async ({
  page,
  pageOf,
  scenario,
}) => {
  test.slow();
  const dialog = page.getByRole('dialog');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const confirm = async (name: string) => {
    await dialog.getByRole('button', { name, exact: true }).click();
    await expect(dialog).toBeHidden();
  };
  await scenario.connect('notes');
  await scenario.connect('tickets');
  await scenario.usableProfile('writing', ['notes']);
  await scenario.addMember('reader', 'reader', PASSWORD);
  await scenario.grant('writing', 'reader', 'use');

  await goTo(page, 'Agents');
  await press('New Agent');
  await dialog.getByLabel('Name').fill('Triage');
  await dialog.getByLabel('Instructions').fill('Read each new ticket.\nLook it up in the notes.');
  await dialog.getByRole('checkbox', { name: 'notes' }).check();
  await expectAccessible(page);
  await screenshots(page, 'agents-editor');
  await confirm('Create draft');
  await press('Publish');
  await confirm('Publish');

  await press('Edit');
  await dialog.getByLabel('Instructions').fill('Read each new ticket.\nAnswer it.');
  await dialog.getByRole('checkbox', { name: 'tickets' }).check();
  await confirm('Save');
  await expect(page.getByText('Unpublished changes')).toBeVisible();
  await press('Publish');
  await expect(dialog.locator('ins')).toHaveText(['Answer it.', 'all tools']);
  await expect(dialog).toContainText('Connection "tickets": added');
  await screenshots(page, 'agents-publish');
  await confirm('Publish');
  await expect(page.getByText('Version 2, published by owner')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'agents-published');

  const member = await pageOf('reader');
  await goTo(member, 'Agents');
  const unusable = member.getByRole('listitem').filter({ hasText: 'You cannot use it' });
  await expect(unusable).toHaveText(/tickets/);
  await expect(member.getByRole('button', { name: 'Edit' })).toHaveCount(0);
  await expect(member.getByRole('button', { name: 'Connect to a host' })).toHaveCount(0);
  await expect(member.getByText(/braincat mcp --brain \S+ --agent /)).toBeVisible();
  await screenshots(member, 'agents-member');

  await goTo(page, 'Connections');
  await expect(page.getByRole('region', { name: 'Where it is used' })).toContainText(
    'draft and versions 1, 2',
  );
  await press('Remove');
  await expectAccessible(page);
  await screenshots(page, 'agents-in-use');
  await dialog.getByRole('link', { name: 'Triage' }).click();

  await page.getByRole('tab', { name: 'History' }).click();
  const second = page.getByRole('listitem', { name: 'Version 2' });
  const download = page.waitForEvent('download');
  await second.getByRole('button', { name: 'Export' }).click();
  const exported: unknown = JSON.parse(await readFile(await (await download).path(), 'utf8'));
  expect(exported).toEqual(await scenario.owner('agent.export', { agent: 'Triage' }));
  await second.getByRole('button', { name: 'Changes' }).click();
  await expect(dialog.locator('del')).toHaveText('Look it up in the notes.');
  await page.keyboard.press('Escape');
  await second.getByRole('button', { name: 'Retire' }).click();
  await confirm('Retire');
  await expectAccessible(page);
  await screenshots(page, 'agents-history');
  await poll(member);
  await expect(member.getByText('Version 1, published by owner')).toBeVisible();

  await scenario.grant('writing', 'reader');
  await poll(member);
  await expect(member.getByText('Your hosts would get no tools from it')).toBeVisible();
  await expect(member.getByRole('region', { name: 'Use it' })).toHaveCount(0);
});

test('an Agent is connected to a host, which gets its instructions and tools', async ({
  page,
  scenario,
  server,
  userHome,
}) => {
  const tools = [aTool('echo')];
  server.script.tools = tools;
  const remote = { transport: 'streamable_http', command: null } as const;
  await scenario.connect('notes', { ...remote, arguments: [], url: server.url, tools });
  await scenario.connect('tickets');
  await scenario.usableProfile('daily', ['notes', 'tickets']);
  const instructions = 'Be brief.';
  await scenario.owner('agent.create', { name: 'Triage', instructions, connections: ['notes'] });
  await scenario.owner('agent.publish', { agent: 'Triage' });
  const file = putFile(userHome, '.cursor/mcp.json', '{}');
  const dialog = page.getByRole('dialog');

  await goTo(page, 'Agents');
  await page.getByRole('button', { name: 'Connect to a host' }).click();
  await dialog.getByRole('button', { name: 'Connect Cursor' }).click();
  await expect(dialog).toContainText('Restart Cursor');
  await expectAccessible(page);
  await screenshots(page, 'agents-connected');
  await page.keyboard.press('Escape');

  const { command, args, env } = JSON.parse(await readFile(file, 'utf8')).mcpServers.braincat;
  const client = new Client({ name: 'host', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env }));
  const offered = await client.listTools();
  const result = await client.callTool({ name: 'notes__echo', arguments: { text: 'hello' } });
  await client.close();
  expect(client.getInstructions()).toContain(instructions);
  expect(offered.tools.map(({ name }) => name)).toEqual(['notes__echo']);
  expect(JSON.stringify(result.content)).toContain('hello');

  await goTo(page, 'Devices');
  await page.getByRole('button', { name: 'Create device' }).click();
  await dialog.getByLabel('Name').fill('script');
  await dialog.getByLabel('May reach').selectOption('Only the Agent Triage');
  await dialog.getByRole('button', { name: 'Create', exact: true }).click();
  await expect(dialog).toContainText(/braincat mcp --brain \S+ --agent /);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByText('Only the Agent Triage, in main')).toHaveCount(2);
});

test('a member’s command names the environment that the Agent needs', async ({
  pageOf,
  scenario,
}) => {
  const { id } = await scenario.owner('environment.add', { name: 'production' });
  await scenario.connect('notes', {}, { environment: id });
  await scenario.owner('profile.create', { name: 'live', environment: id, connections: ['notes'] });
  await scenario.owner('agent.create', { name: 'Triage', connections: ['notes'] });
  await scenario.owner('agent.publish', { agent: 'Triage' });
  await scenario.addMember('reader', 'reader', PASSWORD);
  await scenario.grant('live', 'reader', 'use');
  const command = new RegExp(`--agent \\S+ --environment ${id}`);

  const member = await pageOf('reader');
  await goTo(member, 'Agents');
  await expect(member.getByRole('region', { name: 'Use it' })).toContainText(command);
  await screenshots(member, 'agents-environment');

  const dialog = member.getByRole('dialog');
  await goTo(member, 'Devices');
  await member.getByRole('button', { name: 'Create device' }).click();
  await dialog.getByLabel('Name').fill('script');
  await dialog.getByLabel('May reach').selectOption('Only the Agent Triage');
  await dialog.getByRole('button', { name: 'Create', exact: true }).click();
  await expect(dialog).toContainText(command);
});
