import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { test } from './support/server.ts';
import { expect } from './support/test.ts';

const KEY = 'planted-7c31e0';
const transport = 'streamable_http';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const region = (page: Page, name: string) => page.getByRole('region', { name });
const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

test('a connection goes through the five states, and a new origin drops its secret', async ({
  page,
  scenario,
  server,
}) => {
  const tools = [aTool('search')];
  Object.assign(server.script, { tools, bearer: KEY });
  const headers = { Authorization: { secret: 'api_key', prefix: 'Bearer ' } };
  await scenario.connect('wiki', { transport, url: server.url, tools, headers });
  await goTo(page, 'Connections');
  const health = region(page, 'Health');
  await expect(health).toContainText('connection not checked');
  await button(page, 'Test connection').click();
  await expect(health).toContainText('Needs credentials');
  await screenshots(page, 'health-needs');

  await button(page, 'Enter credentials').click();
  await page.getByRole('dialog').getByLabel('api_key').fill('not-the-right-key');
  await button(page, 'Save and test').click();
  await expect(health).toContainText('Credentials refused');
  await button(page, 'Replace api_key').click();
  await page.getByRole('dialog').getByLabel('api_key').fill(KEY);
  await button(page, 'Save and test').click();
  await expect(page.getByRole('list', { name: 'Connections' })).toContainText('Healthy');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await page.content()).not.toContain(KEY);
  await expectAccessible(page);
  await screenshots(page, 'health-ok');

  server.stop();
  await button(page, 'Test connection').click();
  await expect(health).toContainText('Unreachable');
  await screenshots(page, 'health-failing');

  await button(page, 'Edit').click();
  await page.getByLabel('Server URL').fill(server.url.replace('http:', 'https:'));
  await button(page, 'Save').click();
  await page.getByLabel('Drop api_key').check();
  await screenshots(page, 'health-drop');
  await button(page, 'Save').click();
  await expect(button(page, 'Enter credentials')).toBeVisible();
});

test('drift is reviewed by the owner, and others are told who to ask', async ({
  page,
  pageOf,
  scenario,
  server,
}) => {
  const tools = [aTool('changes'), aTool('goes'), aTool('stays')];
  server.script.tools = [
    aTool('changes', 'Does something else.'),
    aTool('comes'),
    aTool('stays'),
    { name: 'broken' },
  ];
  await scenario.connect('wiki', { transport, url: server.url, tools });
  await scenario.owner('connection.test', { connection: 'wiki' });
  await scenario.addMember('admin', 'admin', PASSWORD);
  const other = await pageOf('admin');
  await goTo(other, 'Connections');
  await expect(region(other, 'changed 3 tools')).toContainText('Ask owner');
  await expect(button(other, 'Accept all')).toBeHidden();
  await scenario.owner('member.set', { user: 'admin', role: 'reader' });
  await goTo(other, 'Connections');
  await expect(region(other, 'Details')).toContainText('Ask an admin');
  await expect(region(other, 'Details').getByRole('button')).toHaveCount(0);

  await goTo(page, 'Connections');
  await openTab(page, 'Tools');
  await expect(page.getByRole('group', { name: 'Changes' })).toContainText('Does something else.');
  await expect(region(page, 'changed 3 tools')).toContainText('1 new, 1 changed, 1 removed');
  await expect(page.getByText('Next, put it in a tool group')).toBeHidden();
  await expect(region(page, 'Set aside')).toContainText('broken');
  await expectAccessible(page);
  await screenshots(page, 'health-drift');
  await button(page, 'Choose…').click();
  await page.getByRole('checkbox', { name: 'comes' }).check();
  await button(page, 'Accept 1 change').click();
  await expect(region(page, 'Cached tools').getByText('withheld')).toHaveCount(2);
  await button(page, 'Accept all').click();
  await expect(region(page, 'Cached tools').getByText('Offered')).toHaveCount(3);
});

test('drift that the owner cannot see is saved as a manifest to hand over', async ({
  pageOf,
  scenario,
  server,
}) => {
  server.script.tools = [aTool('stays'), aTool('comes')];
  await scenario.define(aManifest('wiki', { transport, url: server.url, tools: [aTool('stays')] }));
  const member = await scenario.addMember('member', 'reader', PASSWORD);
  const diary = { personal: true, connection: 'diary' };
  await member('connection.add', { personal: true, name: 'diary', definition: 'wiki' });
  await member('connection.test', diary);

  const page = await pageOf('member');
  await page.getByRole('radiogroup').getByText('Personal').click();
  const download = page.waitForEvent('download');
  await button(page, 'Save as manifest').click();
  await expectAccessible(page);
  await screenshots(page, 'health-referral');
  const text = await readFile(await (await download).path(), 'utf8');
  await scenario.owner('definition.import', { text });
  expect(await member('connection.get', diary)).toMatchObject({ driftCount: 0, toolCount: 2 });
});

test('200 tools are filtered, and given an approval policy', async ({ page, scenario, server }) => {
  const tools = Array.from({ length: 200 }, (_, n) => aTool(`${n < 150 ? 'read' : 'delete'}_${n}`));
  server.script.tools = tools;
  await scenario.connect('wiki', { transport, url: server.url, tools });
  await goTo(page, 'Connections');
  await button(page, 'Test connection').click();
  await openTab(page, 'Rules');
  await button(page, 'Edit filter').click();
  await page.getByText('Block-list').click();
  await page.getByLabel('Search tools').fill('delete');
  await button(page, 'Choose these 50').click();
  await page.getByLabel('Other tool names').fill('read_0, not_cached\n');
  await expectAccessible(page);
  await screenshots(page, 'health-filter');
  await button(page, 'Save').click();
  await expect(region(page, 'Tool filter')).toContainText('149 tools');

  await button(page, 'Edit policy').click();
  await page.getByLabel('Before a call').selectOption('session');
  await button(page, 'Add override').click();
  await page.getByPlaceholder('Tool name').fill('read_149');
  await page.keyboard.press('Tab');
  await page.getByLabel('Call timeout').fill('30');
  await page.getByRole('switch', { name: 'Log arguments' }).click();
  await expectAccessible(page);
  await screenshots(page, 'health-policy');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await screenshots(page, 'health-rules');
  const { configuration } = await scenario.owner('connection.get', { connection: 'wiki' });
  expect(configuration?.filter.tools).toContain('not_cached');
  expect(configuration?.policy).toEqual({
    default: 'session',
    overrides: [{ tool: 'read_149', mode: 'always' }],
    timeoutSeconds: 30,
    logPayloads: true,
  });
  await openTab(page, 'Tools');
  await expect(page.getByText('Filtered out')).toHaveCount(51);
  await screenshots(page, 'health-tools');
});
